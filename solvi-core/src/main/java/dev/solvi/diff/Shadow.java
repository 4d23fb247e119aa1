package dev.solvi.diff;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.DecisionSystem;
import dev.solvi.Response;
import dev.solvi.Step;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.muting.StoreMuting;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Tries a candidate on live inputs while the current system goes on deciding. Thread-safe.
 *
 * <pre>{@code
 * Shadow shadow = Shadow.of(current, candidate).recordingTo(shadowRecorder).on(executor);
 * Response response = shadow.ask(state);   // the current system's, exactly
 * }</pre>
 *
 * <p>The candidate gets the current decision's input, time and external facts. It calls no external
 * fact, and neither its own recorder nor any store is written by it. The methods that configure a
 * shadow return one with fresh counts.
 */
public final class Shadow {
  /** The key of the note on each recorded response of the candidate. */
  public static final String NOTE = "shadow";

  /**
   * The counts of one moment. {@code asks} is ahead of the others' sum while candidates are
   * running.
   */
  public record Counts(long asks, long agree, long differ, long errors) {}

  /** A decision on which the candidate differed. */
  public record Difference(Response current, Response candidate, List<Change> changes) {}

  private record Setup(
      DecisionSystem current,
      DecisionSystem candidate,
      Comparison comparison,
      Consumer<Response> recorder,
      Executor executor,
      int kept) {}

  private final Setup setup;
  private final Deque<Difference> last = new ArrayDeque<>();
  private Counts counts = new Counts(0, 0, 0, 0);
  private String lastError = "";

  private Shadow(Setup setup) {
    this.setup = setup;
  }

  /** Returns a shadow that runs the candidate on the caller's thread and keeps 20 differences. */
  public static Shadow of(DecisionSystem current, DecisionSystem candidate) {
    return new Shadow(
        new Setup(
            requireNonNull(current, "current"),
            requireNonNull(candidate, "candidate"),
            Comparison.standard(),
            response -> {},
            Runnable::run,
            20));
  }

  /**
   * Passes each response of the candidate to a recorder, with a {@link #NOTE} that has the current
   * decision's {@code id}, its catalog's {@code fingerprint} and the {@code differences}.
   */
  public Shadow recordingTo(Consumer<Response> recorder) {
    return new Shadow(
        new Setup(
            setup.current,
            setup.candidate,
            setup.comparison,
            requireNonNull(recorder, "recorder"),
            setup.executor,
            setup.kept));
  }

  /** Runs the candidate on an executor, so that it adds nothing to a decision's time. */
  public Shadow on(Executor executor) {
    return new Shadow(
        new Setup(
            setup.current,
            setup.candidate,
            setup.comparison,
            setup.recorder,
            requireNonNull(executor, "executor"),
            setup.kept));
  }

  /** Compares in another way than the standard one. */
  public Shadow comparing(Comparison comparison) {
    return new Shadow(
        new Setup(
            setup.current,
            setup.candidate,
            requireNonNull(comparison, "comparison"),
            setup.recorder,
            setup.executor,
            setup.kept));
  }

  /** Keeps the last so many differences. */
  public Shadow keeping(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("count is " + count);
    }
    return new Shadow(
        new Setup(
            setup.current,
            setup.candidate,
            setup.comparison,
            setup.recorder,
            setup.executor,
            count));
  }

  /**
   * Returns the current system's response. Whatever goes wrong with the candidate is counted, never
   * thrown.
   */
  public Response ask(Object state, String... questions) {
    Response response = setup.current.ask(state, questions);
    String[] asked = questions.clone();
    count(1, 0, 0, 0);
    try {
      setup.executor.execute(() -> tryCandidate(response, asked));
    } catch (RuntimeException rejected) {
      failed(rejected.getClass().getName());
    }
    return response;
  }

  private void tryCandidate(Response current, String[] questions) {
    try {
      Response candidate =
          StoreMuting.during(true, () -> setup.candidate.rerun(current.trace(), questions));
      List<Change> changes = setup.comparison.compare(current, candidate);
      setup.recorder.accept(candidate.noted(NOTE, note(current, changes)));
      Optional<String> failure = changes.isEmpty() ? Optional.empty() : failure(current, candidate);
      if (failure.isPresent()) {
        failed(failure.get());
      } else if (changes.isEmpty()) {
        count(0, 1, 0, 0);
      } else {
        differed(new Difference(current, candidate, List.copyOf(changes)));
      }
    } catch (Throwable thrown) {
      failed(thrown.getClass().getName());
    }
  }

  /**
   * A step that throws, or lacks an external fact, only in the candidate is a failure, not an
   * opinion.
   */
  private static Optional<String> failure(Response current, Response candidate) {
    return candidate.trace().steps().stream()
        .filter(
            step ->
                step.outcome() == Step.Outcome.THREW || step.outcome() == Step.Outcome.UNAVAILABLE)
        .filter(
            step ->
                current
                    .trace()
                    .step(step.name())
                    .filter(own -> own.outcome() == step.outcome())
                    .isEmpty())
        .map(
            step ->
                step.name()
                    + step.exception()
                        .map(thrown -> " threw " + thrown.getClass().getName())
                        .orElse(" is external, and the current system did not call it"))
        .findFirst();
  }

  private static Object note(Response current, List<Change> changes) {
    ObjectNode note =
        Json.object()
            .put("id", current.id())
            .put("fingerprint", current.trace().fingerprints().catalog());
    ArrayNode differences = note.putArray("differences");
    for (Change change : changes) {
      ObjectNode difference = differences.addObject().put("question", change.question());
      difference.set("old", change.before().map(Answers::json).orElse(null));
      difference.set("new", change.after().map(Answers::json).orElse(null));
    }
    return PlainJson.map(note);
  }

  private synchronized void count(int asks, int agree, int differ, int errors) {
    counts =
        new Counts(
            counts.asks + asks,
            counts.agree + agree,
            counts.differ + differ,
            counts.errors + errors);
  }

  private synchronized void failed(String error) {
    count(0, 0, 0, 1);
    lastError = error;
  }

  private synchronized void differed(Difference difference) {
    count(0, 0, 1, 0);
    last.addLast(difference);
    if (last.size() > setup.kept) {
      last.removeFirst();
    }
  }

  /** Returns the counts so far. */
  public synchronized Counts counts() {
    return counts;
  }

  /** Returns the last differences, oldest first. */
  public synchronized List<Difference> differences() {
    return List.copyOf(last);
  }

  /**
   * Returns the counts and the last differences with their causes, as text that is fit for a log.
   */
  public synchronized String report() {
    var lines = new StringJoiner("\n");
    lines.add(
        counts.asks
            + " asks: "
            + counts.agree
            + " agree, "
            + counts.differ
            + " differ, "
            + counts.errors
            + " errors"
            + (lastError.isEmpty() ? "" : " (last: " + lastError + ")"));
    last.forEach(
        difference ->
            difference.changes.forEach(
                change ->
                    lines.add(
                        "  " + difference.current.id() + "  " + describe(difference, change))));
    return lines.toString();
  }

  private String describe(Difference difference, Change change) {
    List<String> options =
        (change.after().isPresent() ? setup.candidate : setup.current)
            .outline()
            .options(change.question());
    var moved =
        Transition.of(
            change.before().map(AnswerValue::of).orElse(null),
            change.after().map(AnswerValue::of).orElse(null),
            value -> Transition.asOption(value, options));
    String causes =
        setup
            .comparison
            .causes(difference.current, difference.candidate, change.question())
            .stream()
            .map(cause -> cause.name() + ": " + cause.why().name().toLowerCase(Locale.ROOT))
            .collect(joining(", "));
    return change.question() + "  " + moved.before() + " -> " + moved.after() + "  " + causes;
  }
}
