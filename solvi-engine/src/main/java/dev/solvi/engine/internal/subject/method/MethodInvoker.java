package dev.solvi.engine.internal.subject.method;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Names;
import java.lang.reflect.InvocationTargetException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls a method, waits for its result, and reads that as answers. */
record MethodInvoker(String method, @Nullable Object receiver, Binder binder) {

  Outcome call(MethodSignature signature, @Nullable Object[] arguments, List<String> questions) {
    Object result;
    try {
      result = signature.method().invoke(receiver, arguments);
    } catch (InvocationTargetException e) {
      return threw(e.getTargetException());
    } catch (IllegalAccessException | LinkageError e) {
      return threw(e);
    }
    try {
      result = Optionals.unwrap(awaited(result));
    } catch (ExecutionException e) {
      return threw(requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException | RuntimeException e) {
      return threw(e);
    }
    return answered(signature, result, questions);
  }

  private static Outcome threw(Throwable thrown) {
    if (thrown instanceof VirtualMachineError fatal) {
      throw fatal;
    }
    return new Outcome.Threw(thrown);
  }

  private static @Nullable Object awaited(@Nullable Object result)
      throws ExecutionException, InterruptedException {
    if (result instanceof CompletionStage<?> stage) {
      return stage.toCompletableFuture().get();
    }
    if (result instanceof Future<?> future) {
      return future.get();
    }
    return result instanceof Stream<?> stream ? stream.toList() : result;
  }

  private Outcome answered(
      MethodSignature signature, @Nullable Object result, List<String> questions) {
    JsonNode json;
    try {
      json = binder.write(result);
    } catch (BindException e) {
      throw new SubjectException("the result cannot be read: " + e.getMessage(), e.getCause());
    }
    if (result != null && BeanProperties.isOpaque(result, json)) {
      throw new SubjectException(
          "the result, "
              + result.getClass().getSimpleName()
              + ", has no getters to compare; test a small wrapper method that returns what matters");
    }
    Map<String, AnswerValue> whole = Map.of(method, AnswerValue.of(json));
    if (result != null && !json.isObject() && questions.isEmpty()) {
      return new Outcome.Answered(whole, whole, null);
    }
    Map<String, AnswerValue> answers = AnswerMaps.of(json);
    Collection<String> nulls =
        result == null
            ? BeanProperties.outputs(signature.result()).keySet()
            : json.isObject() ? BeanProperties.nullProperties(result, json) : List.of();
    nulls.forEach(name -> answers.put(name, AnswerValue.of(NullNode.instance)));
    if (answers.isEmpty()) {
      answers.putAll(whole);
    }
    if (!questions.isEmpty()) {
      answers
          .keySet()
          .retainAll(
              questions.stream().map(question -> known(question, answers.keySet())).toList());
    }
    return new Outcome.Answered(answers, questions.isEmpty() ? whole : Map.of(), null);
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
