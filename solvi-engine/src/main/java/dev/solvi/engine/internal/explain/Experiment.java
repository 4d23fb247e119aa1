package dev.solvi.engine.internal.explain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.vary.InputSpace;
import dev.solvi.engine.internal.vary.StateEdit;
import java.util.List;

/** An input with a fixed oracle, of which variants can be run and judged. */
public interface Experiment {
  /** How a run stands to the oracle. */
  enum Verdict {
    PASSED,
    /** It gave another answer. */
    FAILED,
    /** It threw or was halted, which is never a pass. */
    BROKE,
    /** It could not be put to the code, and tells nothing. */
    VOID
  }

  /**
   * One run.
   *
   * @param outcome what was wrong, in words
   * @param failure the same as data, which is equal for runs that failed the same way
   */
  record Observation(Verdict verdict, String outcome, Object failure, RunCoverage coverage) {
    /** A run of which only a message is known, such as that of a test's assertion. */
    public Observation(Verdict verdict, String outcome, RunCoverage coverage) {
      this(verdict, outcome, outcome, coverage);
    }

    /** Returns a run that did not end. If it was about to be live, it tells nothing. */
    public static Observation halted(RunCoverage coverage) {
      return new Observation(
          coverage.wasLive() ? Verdict.VOID : Verdict.BROKE,
          String.valueOf(coverage.halt()),
          coverage);
    }

    public boolean passed() {
      return verdict == Verdict.PASSED;
    }
  }

  /** Returns the original input. */
  JsonNode state();

  InputSpace space();

  Observation run(JsonNode state, CoverageMonitor.Detail detail);

  /** Returns how a variant would be written, beside the original, if the input lies in code. */
  default List<Explanation.Step> source(JsonNode state) {
    return List.of();
  }

  /** Returns the changes that make a variant, as they are to be told. */
  default List<StateEdit> told(JsonNode variant, List<StateEdit> edits) {
    return edits;
  }

  /** Whether to show several variants of the same inputs where there are too few others. */
  default boolean fillsUp() {
    return false;
  }
}
