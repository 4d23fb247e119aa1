package dev.solvi.regions.internal.trial;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.variant.VariantRun;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.DecisionLogic;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * One input, run on the probed copies of both builds.
 *
 * @param query with each answer of a collaborator that either build asked for
 */
record TrialRun(JsonNode state, Query query, Side current, Side earlier) {

  /** Keys get the sites from here on, of which a project seldom has so many. */
  private static final int KEY_SITES = 1 << 17;

  /** How a run ended. */
  enum Ending {
    /** It answered or threw. */
    DECIDED,
    /** It used up its steps or its stack, which a larger allowance may change. */
    UNBOUNDED,
    EXITED,
    /** It was refused or stopped, and tells nothing. */
    VOID
  }

  /** One build's part. */
  record Side(Ending ending, ConcreteResult result, RunCoverage coverage) {

    static Side of(VariantRun run, DecisionLogic logic) {
      Outcome outcome = run.outcome();
      RunCoverage.Halt halt = run.coverage().halt();
      if (halt != null) {
        Ending ending =
            switch (halt.cause()) {
              case OUT_OF_STEPS -> Ending.UNBOUNDED;
              case EXIT -> Ending.EXITED;
              case OUT_OF_TIME, LIVE, CRASH -> Ending.VOID;
            };
        return failed(ending, halt.what(), run);
      } else if (outcome instanceof Outcome.Threw threw) {
        Throwable thrown = threw.thrown();
        if (thrown instanceof VirtualMachineError || thrown instanceof LinkageError) {
          Ending ending = thrown instanceof StackOverflowError ? Ending.UNBOUNDED : Ending.VOID;
          return failed(ending, "threw " + thrown.getClass().getSimpleName(), run);
        }
        var result = new ConcreteResult.Threw(thrown.getClass(), ConcreteResult.detailsOf(threw));
        return new Side(Ending.DECIDED, result, run.coverage());
      }
      return outcome instanceof Outcome.Answered && run.isBound()
          ? new Side(Ending.DECIDED, logic.answerIn(outcome), run.coverage())
          : failed(Ending.VOID, "did not take the input", run);
    }

    private static Side failed(Ending ending, String what, VariantRun run) {
      return new Side(ending, new ConcreteResult.Failed("the code " + what), run.coverage());
    }

    boolean agrees(Side other) {
      return ending == other.ending && (ending != Ending.DECIDED || result.agrees(other.result));
    }
  }

  /** Whether one build decided, and the other did something else. */
  boolean differs() {
    return has(Ending.DECIDED) && !has(Ending.VOID) && !current.agrees(earlier);
  }

  boolean has(Ending ending) {
    return current.ending() == ending || earlier.ending() == ending;
  }

  boolean repeats(TrialRun other) {
    return current.agrees(other.current) && earlier.agrees(other.earlier);
  }

  long steps() {
    return current.coverage().steps() + earlier.coverage().steps();
  }

  /**
   * Counts each key of the state as a branch. A key that the code looked up in a map takes no new
   * branch at first, and the search would drop it before it had varied its value.
   */
  RunCoverage coverageWithKeys() {
    RunCoverage all = coverage();
    IntStream keys =
        keysIn(state).mapToInt(key -> KEY_SITES + Math.floorMod(key.hashCode(), KEY_SITES));
    int[] covered = IntStream.concat(IntStream.of(all.covered()), keys).toArray();
    return new RunCoverage(covered, all.path(), all.operands(), all.steps(), null, null);
  }

  private static Stream<String> keysIn(JsonNode value) {
    return Stream.concat(
        Json.keys(value).stream(),
        StreamSupport.stream(value.spliterator(), false).flatMap(TrialRun::keysIn));
  }

  /** Returns what the two builds covered and compared. */
  RunCoverage coverage() {
    RunCoverage own = current.coverage();
    RunCoverage other = earlier.coverage();
    int[] covered =
        IntStream.concat(IntStream.of(own.covered()), IntStream.of(other.covered())).toArray();
    return new RunCoverage(covered, own.path(), own.operands(), steps(), null, null)
        .comparing(other.operands());
  }
}
