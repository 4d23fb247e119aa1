package dev.solvi.engine.internal.explain;

import dev.solvi.engine.internal.vary.CandidateValues;
import dev.solvi.engine.internal.vary.InputSlot;
import dev.solvi.engine.internal.vary.StatePath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Tells the inputs that made a difference in a search from those that made none. */
final class InputRelevance {
  private static final int MAX_VALUES_TRIED = 8;
  private static final int MAX_SLOTS_TRIED = 40;

  private final VariantLog notebook;
  private final VariantLog.Entry original;

  InputRelevance(VariantLog notebook) {
    this.notebook = notebook;
    this.original = notebook.original();
  }

  /**
   * Returns the inputs that moved the outcome neither of the original nor of a variant at an edge.
   */
  List<StatePath> irrelevant(List<VariantLog.Entry> edges) {
    var tried = new HashSet<StatePath>();
    var mattered = new HashSet<StatePath>();
    edges.stream().filter(this::isTelling).forEach(edge -> mattered.addAll(edge.places()));
    notebook.entries().stream()
        .filter(entry -> entry.edits().size() == 1 && isTelling(entry))
        .forEach(
            entry ->
                (entry.outcome().equals(original.outcome()) ? tried : mattered)
                    .addAll(entry.places()));
    // Of two conditions that must both hold, the second shows only once the first does.
    edges.stream()
        .filter(VariantLog.Entry::passed)
        .min(VariantLog.Entry.SMALLEST_FIRST)
        .ifPresent(
            edge ->
                notebook.slots().stream()
                    .filter(
                        slot -> tried.contains(slot.place()) && !mattered.contains(slot.place()))
                    .limit(MAX_SLOTS_TRIED)
                    .filter(slot -> canSpoil(edge, slot))
                    .forEach(slot -> mattered.add(slot.place())));
    var irrelevant = new ArrayList<StatePath>();
    for (InputSlot slot : notebook.slots()) {
      if (!slot.value().isMissingNode()
          && tried.stream().anyMatch(place -> place.isWithin(slot.place()))
          && mattered.stream().noneMatch(place -> place.isWithin(slot.place()))
          && irrelevant.stream().noneMatch(slot.place()::isWithin)) {
        irrelevant.add(slot.place());
      }
    }
    return irrelevant;
  }

  private boolean canSpoil(VariantLog.Entry edge, InputSlot slot) {
    return CandidateValues.directed(slot, notebook.slots()).stream()
        .limit(MAX_VALUES_TRIED)
        .flatMap(value -> notebook.find(slot.place().with(edge.state(), value)).stream())
        .anyMatch(entry -> isTelling(entry) && entry.verdict() == Experiment.Verdict.FAILED);
  }

  /** That a catalog abstains without an input, or that nonsense is refused, says nothing of it. */
  private boolean isTelling(VariantLog.Entry entry) {
    return entry.edits().stream().noneMatch(edit -> edit.to().isNull() || edit.to().isMissingNode())
        && entry.verdict() != Experiment.Verdict.VOID
        && (entry.verdict() != Experiment.Verdict.BROKE
            || original.verdict() == Experiment.Verdict.BROKE);
  }
}
