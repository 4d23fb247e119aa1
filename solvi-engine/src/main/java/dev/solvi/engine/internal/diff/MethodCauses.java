package dev.solvi.engine.internal.diff;

import dev.solvi.Response;
import dev.solvi.diff.Change;
import dev.solvi.diff.Comparison;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.tracing.CallTracer;
import dev.solvi.engine.internal.tracing.TracedCall;
import dev.solvi.engine.internal.tracing.TracingClassLoader;
import dev.solvi.internal.json.Names;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds why an existing method's decision changed, by watching it on the earlier build and on this
 * one.
 */
final class MethodCauses {
  private record Watched(List<TracedCall> calls, @Nullable Response response) {}

  private final TracingClassLoader.Pair builds;
  private final Decider earlier;
  private final Decider current;

  MethodCauses(EarlierBuild build, SubjectSpec spec, String name, SubjectSchema sketch) {
    this.builds = build.builds();
    this.earlier = new MethodDecider(name, build.earlier(spec), sketch, null);
    this.current = new MethodDecider(name, build.current(spec), sketch, null);
  }

  /**
   * Runs a changed decision on both builds, and returns the way from each of its changes to the
   * causes.
   */
  Function<Change, List<DiffResult.Blame>> of(Recorded recorded) {
    Watched then = watch(earlier, recorded);
    Watched now = watch(current, recorded);
    Response reproduced = then.response();
    List<String> drifted =
        reproduced == null
            ? List.of()
            : Comparison.standard().compare(recorded.response(), reproduced).stream()
                .map(change -> Names.key(change.question()))
                .toList();
    return change -> {
      if (reproduced == null) {
        return List.of(Decider.DRIFT);
      }
      if (!drifted.contains(Names.key(change.question()))) {
        return causes(recorded, then, now, change);
      }
      // Drift does not clear this change if the two builds disagree as well.
      Stream<DiffResult.Blame> own =
          Stream.ofNullable(now.response())
              .flatMap(response -> Comparison.standard().compare(reproduced, response).stream())
              .filter(other -> Names.key(other.question()).equals(Names.key(change.question())))
              .flatMap(other -> causes(recorded, then, now, other).stream());
      return Stream.concat(own, Stream.of(Decider.DRIFT)).toList();
    };
  }

  private List<DiffResult.Blame> causes(
      Recorded recorded, Watched then, Watched now, Change change) {
    return new CallCauseSearch(builds, then.calls(), now.calls())
        .find(change, () -> !watch(current, recorded).calls().equals(now.calls()));
  }

  private static Watched watch(Decider decider, Recorded recorded) {
    var response = new AtomicReference<@Nullable Response>();
    try {
      return new Watched(
          CallTracer.trace(() -> response.set(decider.decide(recorded))), response.get());
    } catch (RowException refused) {
      return new Watched(List.of(), null);
    }
  }
}
