package dev.solvi.regions.internal.decision;

import dev.solvi.engine.internal.calls.CallReplay;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.coverage.StepCounterInserter;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.engine.internal.time.ChanceHooks;
import dev.solvi.internal.bind.WriteCondition;
import dev.solvi.internal.json.Json;
import org.jspecify.annotations.Nullable;

/** One execution of a decision, which is stopped if it goes on and on. */
final class RealRun {
  /** The calls and rounds of loops: many times what the interpreter would follow. */
  private static final long MAX_STEPS = 20_000_000;

  private static final ThreadLocal<CoverageMonitor> MONITOR =
      ThreadLocal.withInitial(StepCounterInserter::newMonitor);

  private final Outcome outcome;
  private final RunCoverage.@Nullable Halt halt;
  private @Nullable RunningDecision running;

  /** Makes the decision. Runs with the same number for their ids get the same fresh ones. */
  RealRun(SymbolicDecision.Context context, Query query, long ids) {
    CrashGuard guard =
        item -> {
          if (item == CrashGuard.IDLE) {
            return null;
          }
          running = RunningDecision.current();
          return context.guard().get();
        };
    CoverageMonitor monitor = MONITOR.get();
    monitor.start(CoverageMonitor.Detail.BRANCHES, MAX_STEPS);
    try {
      outcome = ChanceHooks.withRepeatedIds(ids, () -> context.subject().decide(query, guard, 0));
    } finally {
      halt = monitor.finish().halt();
    }
  }

  ConcreteResult result(DecisionLogic logic) {
    if (halt != null) {
      return new ConcreteResult.Failed("the code " + halt.what(), halt.isAHang());
    } else if (outcome instanceof Outcome.Failed failed) {
      return failure(failed);
    } else if (outcome instanceof Outcome.Refused refused) {
      return new ConcreteResult.Refused(String.valueOf(refused.problem().getMessage()));
    } else if (outcome instanceof Outcome.Threw threw) {
      return new ConcreteResult.Threw(threw.thrown().getClass(), ConcreteResult.detailsOf(threw));
    }
    return logic.answerIn(outcome);
  }

  private static ConcreteResult failure(Outcome.Failed failed) {
    if (failed.thrown() instanceof StackOverflowError) {
      return new ConcreteResult.Failed("the code overflows the stack", true);
    }
    return switch (failed.reason()) {
      case CRASHED ->
          new ConcreteResult.Failed(
              "the code " + failed.problem(),
              failed.problem().matches("(did not finish|ran out of memory).*"));
      case ERROR, LIVE -> new ConcreteResult.Failed("the code " + failed.problem(), false);
      case NO_TIME, UNUSABLE, OPAQUE, UNANSWERED ->
          new ConcreteResult.Failed(failed.problem(), false);
    };
  }

  /** No case can expect the order, so only a comparison of builds asks for it. */
  ConcreteResult resultWithTheOrderOfWrites(DecisionLogic logic) {
    ConcreteResult result = result(logic);
    if (running != null && running.handler() instanceof CallReplay replay) {
      result.details().set(WriteCondition.ORDER, Json.array(replay.orderOfWrites()));
    }
    return result;
  }
}
