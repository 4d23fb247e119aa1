package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.Response;
import dev.solvi.diff.Change;
import dev.solvi.diff.Comparison;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.Replies;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Re-runs an existing method's decisions. They have no steps, so causes take an earlier build. */
final class MethodDecider implements Decider {
  private final String name;
  private final Subject subject;
  private final SubjectSchema sketch;
  private final @Nullable MethodCauses causes;

  MethodDecider(String name, Subject subject, SubjectSchema sketch, @Nullable MethodCauses causes) {
    this.name = name;
    this.subject = subject;
    this.sketch = sketch;
    this.causes = causes;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public SubjectSchema sketch() {
    return sketch;
  }

  @Override
  public Collection<String> publicAnswers(String question) {
    return subject.literals();
  }

  @Override
  public Response decide(Recorded recorded) {
    Query query = new Query(recorded.state(), List.of(), recorded.time(), Json.object());
    Outcome reply;
    try {
      reply = subject.ask(query);
    } catch (SubjectException e) {
      throw Decider.refusal(e);
    }
    if (reply instanceof Outcome.Refused refused) {
      String field = refused.problem().field();
      String input =
          sketch.inputs().containsKey(field)
              ? "the input " + field
              : "one of the inputs " + inputNames();
      throw new RowException(
          input + " is missing, does not fit its type, or is refused by it",
          refused.problem().getMessage());
    }
    return Replies.toResponse(
        name,
        recorded.response().trace().clock(),
        query,
        reply,
        recorded.response().answers().keySet());
  }

  @Override
  public Attempt rerun(Recorded logged) {
    Recorded recorded = logged.withResultAs(sketch.questions().keySet());
    Response before = recorded.response();
    Response after = decide(recorded);
    List<Change> all = Comparison.standard().compare(before, after);
    if (all.isEmpty()) {
      return new Attempt(before, after, all, List.of(), change -> List.of());
    }
    // Beside an exception that comes or goes, the answers that go or come with it say nothing.
    List<Change> thrown =
        all.stream().filter(change -> change.question().equals(MethodAnswers.THROWS)).toList();
    Map<Boolean, List<Change>> byNovelty =
        (thrown.isEmpty() ? all : thrown)
            .stream().collect(Collectors.partitioningBy(this::isANewQuestion));
    List<Change> changes = requireNonNull(byNovelty.get(false));
    List<String> nearMisses = changes.isEmpty() ? List.of() : subject.nearMisses(recorded.state());
    if (!nearMisses.isEmpty()) {
      throw new RowException(
          "an input is missing beside a similar key that nothing reads, as after a rename; record the inputs as "
              + inputNames(),
          nearMisses.get(0));
    }
    Function<Change, List<DiffResult.Blame>> blame =
        causes == null || changes.isEmpty() ? change -> List.of(UNKNOWN) : causes.of(recorded);
    return new Attempt(
        before,
        after,
        changes,
        requireNonNull(byNovelty.get(true)).stream().map(Change::question).toList(),
        blame);
  }

  private String inputNames() {
    return Names.list(sketch.inputs().keySet());
  }

  /**
   * A property that the result has gained is a new question. A key that a map has gained is a
   * change.
   */
  private boolean isANewQuestion(Change change) {
    return change.before().isEmpty() && sketch.questions().containsKey(change.question());
  }
}
