package dev.solvi.engine.internal.fuzz;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.Step;
import dev.solvi.engine.internal.compare.OutcomeComparer;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.model.Tolerance;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.variant.VariantRun;
import dev.solvi.internal.calls.RecordedException;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what went wrong in a run. An answer, an abstention and a refusal are all fine. */
final class SymptomDetector {
  /** Libraries whose exceptions are the caller's own way of saying no. */
  private static final Pattern VALIDATORS =
      Pattern.compile(
          "java\\.util\\.Objects|kotlin\\.jvm\\.internal\\.Intrinsics|.*\\.(Preconditions|Validate|Assert)");

  private static final int MAX_CAUSES = 10;

  private static final Query NO_QUERY = Query.of(Json.object(), null);

  private final Predicate<String> isOwn;
  private final FindingLocator locator;
  private final List<String> rejects;
  private final Map<Class<?>, Symptom> placed = new HashMap<>();
  private final Set<String> expected = new HashSet<>();

  /** Takes the test for the project's class names, and the exceptions that mean "input refused". */
  SymptomDetector(Predicate<String> isOwn, List<String> rejects) {
    var known = new HashMap<String, Boolean>();
    this.isOwn = name -> known.computeIfAbsent(name, isOwn::test);
    this.locator = new FindingLocator(this.isOwn);
    this.rejects = rejects;
  }

  /** Takes an exception that a case expects for a refusal, when it is thrown at this same place. */
  void expect(Throwable thrown) {
    expected.add(locator.key(unwrapped(thrown)));
  }

  /** Returns what is wrong with a run; nothing if all is fine. */
  List<Symptom> of(VariantRun run) {
    if (run.coverage().wasLive()) {
      return List.of();
    }
    RunCoverage.Halt halt = run.coverage().halt();
    if (halt != null) {
      String title =
          (halt.isAHang() ? "a hang" : halt.what())
              + (halt.location().isEmpty() ? "" : " at " + halt.location());
      return List.of(Symptom.of(Symptom.Kind.HALT, title, halt.toString()));
    }
    Throwable escaped =
        run.outcome() instanceof Outcome.Threw threw
            ? unwrapped(threw.thrown())
            : run.outcome() instanceof Outcome.Refused refused
                ? refused.problem().refusal().filter(SymptomDetector::isAMistake).orElse(null)
                : null;
    if (escaped != null && !isRefusal(escaped, run)) {
      return List.of(thrown(Symptom.Kind.EXCEPTION, "", escaped));
    }
    return run.outcome() instanceof Outcome.Answered answered ? of(answered, run) : List.of();
  }

  private List<Symptom> of(Outcome.Answered outcome, VariantRun run) {
    var symptoms = new ArrayList<Symptom>();
    for (var answer : outcome.answers().entrySet()) {
      JsonNode value = answer.getValue().value();
      if (!isFinite(value)) {
        String title = answer.getKey() + " is not a finite number";
        String detail = answer.getKey() + " is " + JsonWriter.brief(value);
        symptoms.add(Symptom.of(Symptom.Kind.BAD_NUMBER, title, detail));
      }
    }
    for (Step step : outcome.steps()) {
      step.exception()
          .map(SymptomDetector::unwrapped)
          .filter(thrown -> !isRefusal(thrown, run))
          .ifPresent(
              thrown -> symptoms.add(thrown(Symptom.Kind.IN_A_PART, step.name() + " ", thrown)));
      String title = step.name() + " has a confidence outside [0, 1]";
      Stream.concat(Stream.of(step.confidence()), step.probabilities().values().stream())
          .filter(p -> !(p >= 0 && p <= 1))
          .findFirst()
          .map(p -> step.name() + " has the confidence " + p)
          .ifPresent(detail -> symptoms.add(Symptom.of(Symptom.Kind.BAD_NUMBER, title, detail)));
    }
    return symptoms;
  }

  /** Whatever else an input's constructor throws is its way of refusing a value. */
  private static boolean isAMistake(Throwable thrown) {
    return thrown instanceof ArithmeticException
        || thrown instanceof IndexOutOfBoundsException
        || thrown instanceof ClassCastException
        || thrown instanceof NullPointerException;
  }

  /** Looks through what merely carries an exception over from another thread or a proxy. */
  private static Throwable unwrapped(Throwable thrown) {
    boolean carrier =
        thrown instanceof CompletionException
            || thrown instanceof ExecutionException
            || thrown instanceof UndeclaredThrowableException
            || thrown instanceof InvocationTargetException;
    return carrier && thrown.getCause() != null ? unwrapped(thrown.getCause()) : thrown;
  }

  private static boolean isFinite(JsonNode value) {
    for (JsonNode child : value) {
      if (!isFinite(child)) {
        return false;
      }
    }
    return !value.isNumber() || Json.isFinite(value);
  }

  /** Compares two runs of one input. */
  static Optional<Symptom> disagreement(VariantRun first, VariantRun second) {
    if (!(first.outcome() instanceof Outcome.Answered one) || second.outcome() == null) {
      return Optional.empty();
    }
    if (!(second.outcome() instanceof Outcome.Answered other)) {
      return Optional.of(
          Symptom.of(
              Symptom.Kind.TWO_ANSWERS,
              "two outcomes for one input",
              "one input was answered at first, and not when it was asked again"));
    }
    if (one.answers().equals(other.answers())) {
      return Optional.empty();
    }
    for (Mismatch mismatch :
        OutcomeComparer.compare(
            Example.of("", NO_QUERY, Expectation.pinned(one.answers(), Tolerance.NONE)),
            other,
            SubjectSchema.UNKNOWN)) {
      if (!mismatch.expectedValue().equals(mismatch.actualValue())) {
        return Optional.of(
            Symptom.of(
                Symptom.Kind.TWO_ANSWERS,
                mismatch.question() + " has two answers to one input",
                "%s has two answers to one input, %s and then %s; if it is meant to, leave it out with \"ask\", or stub the state that it keeps through \"instance\""
                    .formatted(
                        mismatch.question(), show(mismatch.expected()), show(mismatch.actual()))));
      }
    }
    return Optional.empty();
  }

  private static String show(@Nullable AnswerValue answer) {
    return JsonWriter.brief(answer == null ? NullNode.instance : answer.value());
  }

  private Symptom thrown(Symptom.Kind kind, String part, Throwable thrown) {
    // Outside the goals' forks, the JVM drops the stack trace of an exception that it has thrown
    // often.
    Symptom earlier = thrown.getStackTrace().length == 0 ? placed.get(thrown.getClass()) : null;
    if (earlier != null && thrown.getMessage() == null) {
      return earlier;
    }
    var symptom =
        new Symptom(
            kind,
            locator.key(thrown),
            locator.title(thrown),
            () ->
                part
                    + "threw "
                    + (thrown instanceof StackOverflowError
                        ? locator.title(thrown)
                        : StackTraces.describe(thrown, locator.where(thrown))),
            thrown);
    placed.put(thrown.getClass(), symptom);
    return symptom;
  }

  /** Code may pass on what a collaborator is given to throw, as it is or as a cause. */
  private static boolean isACollaborators(Throwable thrown) {
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .flatMap(each -> Stream.of(each.getStackTrace()))
        .anyMatch(frame -> frame.getClassName().equals(RecordedException.class.getName()));
  }

  private boolean isRefusal(Throwable thrown, VariantRun run) {
    if (isACollaborators(thrown)
        || WebRefusals.isOne(thrown)
        || rejects.stream().anyMatch(name -> StackTraces.isA(thrown, name))
        || (!expected.isEmpty() && expected.contains(locator.key(thrown)))) {
      return true;
    }
    boolean aboutNull = thrown.getClass() == NullPointerException.class;
    if (!aboutNull && thrown.getClass() != IllegalArgumentException.class) {
      return false;
    }
    StackTraceElement[] stack = thrown.getStackTrace();
    int caller = 0;
    while (caller < stack.length
        && !isOwn.test(stack[caller].getClassName())
        && VALIDATORS.matcher(stack[caller].getClassName()).matches()) {
      caller++;
    }
    return caller < stack.length
        && isOwn.test(stack[caller].getClassName())
        && (!aboutNull || caller > 0 || thrown.equals(run.coverage().checkedForNull()));
  }
}
