package dev.solvi.engine.internal.explain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.variant.SearchBudget;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.InputSlot;
import dev.solvi.engine.internal.vary.InputSpace;
import dev.solvi.engine.internal.vary.StateEdit;
import dev.solvi.engine.internal.vary.StatePath;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the variants of one search within its time, and remembers how each went. */
final class ExplanationVariantLog {
  /**
   * One variant that was run.
   *
   * @param size of all its edits together
   * @param coverageHash a hash of the branches that it took
   * @param hung whether it had to be stopped, so that it is slow to run again
   */
  record Entry(
      JsonNode state,
      List<StateEdit> edits,
      double size,
      Experiment.Verdict verdict,
      String outcome,
      Object failure,
      int coverageHash,
      boolean hung) {
    /** Fewer changes come before smaller ones. */
    static final Comparator<Entry> SMALLEST_FIRST =
        Comparator.<Entry>comparingInt(entry -> entry.edits().size())
            .thenComparingDouble(Entry::size);

    boolean passed() {
      return verdict == Experiment.Verdict.PASSED;
    }

    List<StatePath> places() {
      return edits.stream().map(StateEdit::place).toList();
    }
  }

  private final Experiment experiment;
  private final InputSpace space;
  private final List<InputSlot> slots;
  private final SearchBudget budget;
  private final Map<JsonNode, Entry> entries = new LinkedHashMap<>();
  private final BranchSeparation separation = new BranchSeparation();
  private final Entry original;

  /** The search gets one of some equal parts of the time that is left. */
  ExplanationVariantLog(
      Experiment experiment, Experiment.Observation original, int parts, VariantRunner runner) {
    this.experiment = experiment;
    this.space = experiment.space().refinedBy(experiment.state(), original.coverage().operands());
    this.slots = space.slots(experiment.state());
    this.budget = runner.budget(Long.MAX_VALUE, parts);
    separation.add(original);
    this.original = entry(experiment.state(), original);
  }

  Entry original() {
    return original;
  }

  InputSpace space() {
    return space;
  }

  List<InputSlot> slots() {
    return slots;
  }

  /** Returns the variants in the order in which they were first run. */
  Collection<Entry> entries() {
    return entries.values();
  }

  /** Whether less than a share of the time has been used. */
  boolean isWithin(double share) {
    return budget.isWithin(share);
  }

  BranchSeparation separation() {
    return separation;
  }

  List<String> notes() {
    return budget.notes();
  }

  /** Runs a variant, even if it has been run before. */
  Experiment.Observation run(JsonNode state, CoverageMonitor.Detail detail) {
    Experiment.Observation observation = experiment.run(state, detail);
    Entry entry = entry(state, observation);
    if (!entry.edits().isEmpty() && entries.putIfAbsent(state, entry) == null) {
      separation.add(observation);
    }
    return observation;
  }

  /**
   * Returns how a variant goes, running it if need be; nothing if it is out of bounds or of time.
   */
  Optional<Entry> find(JsonNode state) {
    if (StateEdit.between(original.state(), state).isEmpty()) {
      return Optional.of(original);
    }
    if (!entries.containsKey(state)
        && isWithin(1)
        && space.limits().admit(original.state(), state)) {
      run(state, CoverageMonitor.Detail.BRANCHES);
    }
    return Optional.ofNullable(entries.get(state));
  }

  /** Whether a variant passes where the original fails, or fails where that passes. */
  boolean turns(Entry entry) {
    return entry.verdict() != Experiment.Verdict.VOID && entry.passed() != original.passed();
  }

  private Entry entry(JsonNode state, Experiment.Observation observation) {
    List<StateEdit> edits = StateEdit.between(experiment.state(), state);
    RunCoverage.Halt halt = observation.coverage().halt();
    return new Entry(
        state,
        edits,
        edits.stream().mapToDouble(edit -> edit.size(slots)).sum(),
        observation.verdict(),
        observation.outcome(),
        observation.failure(),
        Arrays.hashCode(observation.coverage().covered()),
        halt != null && halt.isAHang());
  }
}
