package dev.solvi.engine.internal.diff;

import dev.solvi.DecisionSystem;
import dev.solvi.Response;
import dev.solvi.Step;
import dev.solvi.diff.Cause;
import dev.solvi.diff.Change;
import dev.solvi.diff.Comparison;
import dev.solvi.diff.Diff;
import dev.solvi.diff.Rerun;
import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bytecode.SourceLocations;
import dev.solvi.internal.json.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Re-runs a catalog's decisions. Their causes come from the stored steps, or else from an earlier
 * build's.
 */
final class CatalogDecider implements Decider {
  private final String name;
  private final Subject subject;
  private final SubjectSchema sketch;
  private final Comparison comparison;
  private final DecisionSystem system;
  private final Diff diff;
  private final @Nullable Supplier<Subject> earlierBuild;
  private final Map<String, String> locations = new HashMap<>();
  private final Map<String, Set<String>> publicAnswers = new ConcurrentHashMap<>();

  CatalogDecider(
      String name,
      Subject subject,
      SubjectSchema sketch,
      Comparison comparison,
      @Nullable Supplier<Subject> earlierBuild) {
    this.name = name;
    this.subject = subject;
    this.sketch = sketch;
    this.comparison = comparison;
    this.system = subject.system().orElseThrow().named(name);
    this.diff = Diff.of(system, comparison);
    this.earlierBuild = earlierBuild;
    system
        .outline()
        .parts()
        .forEach((part, method) -> locations.put(part, SourceLocations.location(method)));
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
  public List<DiffResult.Part> parts() {
    return CatalogGraph.of(system.outline());
  }

  @Override
  public Collection<String> publicAnswers(String question) {
    return !sketch.questions().containsKey(question)
        ? Set.of()
        : publicAnswers.computeIfAbsent(
            question,
            known -> {
              List<String> options = system.outline().options(known);
              return options.isEmpty() ? subject.literals() : Set.copyOf(options);
            });
  }

  @Override
  public Response decide(Recorded recorded) {
    Response response = at(subject, recorded, () -> system.rerun(recorded.response().trace()));
    for (Step step : response.trace().steps()) {
      if (step.outcome() == Step.Outcome.UNAVAILABLE) {
        throw new RowException(
            "the external fact " + step.name() + " is needed; give it as an input of that name",
            step.error().orElse(""));
      }
    }
    return response;
  }

  @Override
  public Attempt rerun(Recorded logged) {
    Recorded recorded = logged.withResultAs(sketch.questions().keySet());
    Rerun rerun = at(subject, recorded, () -> diff.rerun(recorded.response()));
    if (rerun.error().isPresent()) {
      throw new RowException(
          rerun.error().get(),
          rerun.after().trace().steps().stream()
              .flatMap(step -> step.error().stream())
              .findFirst()
              .orElse(""));
    }
    return new Attempt(
        rerun.before(),
        rerun.after(),
        rerun.changes(),
        rerun.newQuestions(),
        change -> causes(recorded, rerun.after(), change));
  }

  private List<DiffResult.Blame> causes(Recorded recorded, Response after, Change change) {
    Response before = recorded.response();
    if (before.trace().steps().isEmpty() && earlierBuild != null) {
      Subject earlier = earlierBuild.get();
      Rerun then =
          at(
              earlier,
              recorded,
              () -> Diff.of(earlier.system().orElseThrow(), comparison).rerun(recorded.response()));
      if (then.error().isPresent()) {
        return List.of(DRIFT);
      }
      before = then.after();
      Predicate<Change> same =
          other -> Names.key(other.question()).equals(Names.key(change.question()));
      if (then.changes().stream().anyMatch(same)) {
        // Drift does not clear this change if the two builds disagree as well.
        boolean disagree = comparison.compare(before, after).stream().anyMatch(same);
        return Stream.concat(
                disagree ? causes(before, after, change).stream() : Stream.empty(),
                Stream.of(DRIFT))
            .toList();
      }
    }
    return causes(before, after, change);
  }

  private List<DiffResult.Blame> causes(Response before, Response after, Change change) {
    List<Cause> causes = comparison.causes(before, after, change.question());
    return causes.isEmpty()
        ? List.of(UNKNOWN)
        : causes.stream()
            .map(
                cause ->
                    new DiffResult.Blame(
                        cause.name(),
                        EnumWords.of(cause.why()),
                        locations.getOrDefault(cause.name(), "")))
            .toList();
  }

  private <T> T at(Subject who, Recorded recorded, Supplier<T> work) {
    try {
      return who.at(recorded.time(), work);
    } catch (SubjectException e) {
      throw Decider.refusal(e);
    }
  }
}
