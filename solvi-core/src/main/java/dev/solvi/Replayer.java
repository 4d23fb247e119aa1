package dev.solvi;

import dev.solvi.internal.bind.BindException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Replays one trace.
 *
 * <p>Where a step gives its recorded value again, the fresh object goes on to its readers. Only a
 * value that differs is restored from JSON, so a fact need not be of a type that can be read back.
 */
final class Replayer {
  private final BoundCatalog boundCatalog;
  private final Trace trace;
  private final List<Replay.Problem> problems = new ArrayList<>();
  private final Set<String> lost = new HashSet<>();

  Replayer(BoundCatalog boundCatalog, Trace trace) {
    this.boundCatalog = boundCatalog;
    this.trace = trace;
  }

  Replay replay() {
    checkChain();
    if (trace.steps().isEmpty() && trace.skipped().isEmpty()) {
      problems.add(
          new Replay.Problem(
              "(input)", Replay.Kind.UNCHECKED, "has no steps; rerun can decide it again"));
    }
    var run =
        new StepRunner(
            boundCatalog, trace.header.input(), trace.clock(), ExternalFacts.recorded(trace));
    trace.steps().forEach(recorded -> rerun(run, recorded));
    return new Replay(problems);
  }

  private void checkChain() {
    List<String> claimed = trace.claimedLinks;
    List<String> actual = claimed == null ? List.of() : TraceFormat.links(trace);
    for (int i = 0; claimed != null && i < actual.size(); i++) {
      if (!actual.get(i).equals(claimed.get(i))) {
        String name =
            i == 0
                ? "(input)"
                : i > trace.steps().size() ? "(skipped)" : trace.steps().get(i - 1).name();
        problems.add(new Replay.Problem(name, Replay.Kind.ALTERED, "does not match its hash"));
        return;
      }
    }
  }

  private void rerun(StepRunner run, Step recorded) {
    Node node = boundCatalog.plan().graph().node(recorded.name());
    if (node == null) {
      unchecked(recorded, "is no longer in the catalog");
      return;
    }
    if (!lost.isEmpty() && !Collections.disjoint(lost, recorded.reads())) {
      unchecked(recorded, "read a value that cannot be restored from the trace");
      return;
    }
    Step fresh = run.result(node).step();
    if (!fresh.endedAs(recorded)) {
      String detail = "gave " + recorded.result() + " and now gives " + fresh.result();
      problems.add(
          new Replay.Problem(
              recorded.name(),
              node.part().external() ? Replay.Kind.UNCHECKED : Replay.Kind.DIFFERS,
              detail));
      try {
        run.replaceResult(node, recorded);
      } catch (BindException e) {
        lost.add(recorded.name());
      }
    }
  }

  private void unchecked(Step step, String why) {
    problems.add(new Replay.Problem(step.name(), Replay.Kind.UNCHECKED, why));
    lost.add(step.name());
  }
}
