package dev.solvi.engine.internal.subject.method;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.engine.internal.calls.CallReplay;
import dev.solvi.engine.internal.live.UnawaitedTasks;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.JavaCodeMethod;
import dev.solvi.engine.internal.subject.MethodReference;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.bind.ArgumentSnapshot;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.KotlinDefaults;
import dev.solvi.internal.bind.LibraryTypes;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Names;
import java.lang.reflect.InvocationTargetException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls a method, waits for its result, and reads all that came of the call as answers. */
record MethodInvoker(MethodReference reference, Binder binder) {

  @SuppressWarnings("try")
  Outcome call(
      MethodSignature signature,
      @Nullable Object receiver,
      @Nullable Object[] arguments,
      Query query,
      @Nullable CallReplay replay) {
    Object state =
        signature.mayChangeArguments() ? signature.asInTheState(arguments, query.state()) : null;
    var effects =
        new Effects(
            state == null
                ? null
                : replay == null
                    ? new ArgumentSnapshot(state, binder)
                    : new ArgumentSnapshot(state, binder, replay.lazyLoads()),
            replay);
    Object result;
    try (UnawaitedTasks tasks = replay == null ? null : UnawaitedTasks.follow()) {
      result = Optionals.unwrap(AsyncMethodResults.awaited(signature.invoke(receiver, arguments)));
    } catch (InvocationTargetException | ExecutionException e) {
      return threw(requireNonNullElse(e.getCause(), e), effects);
    } catch (ReflectiveOperationException
        | InterruptedException
        | LinkageError
        | RuntimeException e) {
      return threw(e, effects);
    }
    Map<String, AnswerValue> changes = effects.answers();
    JsonNode json =
        reading(
            "the result", () -> binder.write(result, signature.result(), Binder.Use.COMPARISON));
    if (OpaqueValues.isPlaceholder(json)) {
      throw SubjectException.opaqueResult(json);
    }
    Map<String, AnswerValue> whole = Map.of(reference.name(), AnswerValue.of(json));
    JsonNode members = LibraryTypes.withMembers(result, json);
    if (result != null && !members.isObject() && changes.isEmpty() && query.questions().isEmpty()) {
      return new Outcome.Answered(whole, whole, null);
    }
    Map<String, AnswerValue> answers = parts(signature, result, members);
    if (answers.isEmpty()) {
      answers.putAll(whole);
    }
    answers.putAll(changes);
    if (!query.questions().isEmpty()) {
      answers
          .keySet()
          .retainAll(
              query.questions().stream()
                  .map(question -> known(question, answers.keySet()))
                  .toList());
      return new Outcome.Answered(answers, Map.of(), null);
    }
    return new Outcome.Answered(
        answers,
        state != null && signature.isVoid() ? withArguments(whole, signature, arguments) : whole,
        null);
  }

  private Outcome threw(Throwable thrown, Effects effects) {
    if (thrown instanceof VirtualMachineError fatal) {
      throw fatal;
    } else if (thrown instanceof SubjectException ours && !ours.isAboutTheClock()) {
      throw ours;
    }
    if (effects.replay != null) {
      effects.replay.threw(thrown);
    }
    var details = new LinkedHashMap<String, AnswerValue>();
    JsonNode properties =
        reading(
            "the exception", () -> MethodAnswers.propertiesOf(thrown, reference.owner(), binder));
    if (!properties.isEmpty()) {
      details.put(MethodAnswers.EXCEPTION, AnswerValue.of(properties));
    }
    details.putAll(effects.answers());
    return new Outcome.Threw(thrown, details);
  }

  /** Watches what a call does besides returning or throwing. */
  private record Effects(@Nullable ArgumentSnapshot arguments, @Nullable CallReplay replay) {
    Map<String, AnswerValue> answers() {
      if (arguments == null && replay == null) {
        return Map.of();
      }
      var answers = new LinkedHashMap<String, AnswerValue>();
      JsonNode changes =
          arguments == null
              ? NullNode.instance
              : reading(
                  "an argument", () -> requireNonNullElse(arguments.changes(), NullNode.instance));
      if (!changes.isNull()) {
        answers.put(MethodAnswers.ARGUMENTS, AnswerValue.of(changes));
      }
      if (replay != null) {
        answers.putAll(reading("a collaborator's object", replay::answers));
      }
      return answers;
    }
  }

  private static <T> T reading(String what, Supplier<T> writer) {
    try {
      return CurrentCalls.describing(writer);
    } catch (BindException e) {
      throw new SubjectException(what + " cannot be read: " + e.getMessage(), e.getCause());
    }
  }

  /** Returns each property of a result, also those that are null and that a mapper leaves out. */
  private static Map<String, AnswerValue> parts(
      MethodSignature signature, @Nullable Object result, JsonNode json) {
    Map<String, AnswerValue> answers = AnswerMaps.of(json);
    Collection<String> nulls =
        result == null
            ? BeanProperties.outputs(signature.result()).keySet()
            : json.isObject() ? BeanProperties.omittedProperties(json) : List.of();
    nulls.forEach(name -> answers.put(name, AnswerValue.of(NullNode.instance)));
    return answers;
  }

  /**
   * Lets a case of a void method name each argument as the call left it, and a lone one's
   * properties.
   */
  private Map<String, AnswerValue> withArguments(
      Map<String, AnswerValue> result, MethodSignature signature, @Nullable Object[] arguments) {
    var whole = new LinkedHashMap<>(result);
    for (JavaCodeMethod.Argument input : signature.inputs()) {
      if (arguments[input.position()] == KotlinDefaults.Argument.ABSENT) {
        continue;
      }
      try {
        JsonNode json =
            binder.write(arguments[input.position()], input.type(), Binder.Use.COMPARISON);
        if (signature.inputs().size() == 1) {
          AnswerMaps.of(json).forEach(whole::putIfAbsent);
        }
        whole.putIfAbsent(input.name(), AnswerValue.of(json));
      } catch (BindException ignored) {
        // Its changes are compared by its fields all the same, and a case that names it fails.
      }
    }
    return whole;
  }

  private static String known(String question, Set<String> questions) {
    String name = Names.match(question, questions);
    if (name == null) {
      throw new SubjectException(
          "\"" + question + "\" is no question" + Names.advice(question, questions));
    }
    return name;
  }
}
