package dev.solvi.engine.internal.explain.model;

import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.subject.Probabilities;
import dev.solvi.engine.internal.variant.SearchBudget;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Puts the variants of one input to the model, and judges them by the expected label. */
final class ModelTrials {
  /**
   * A variant that the model answered.
   *
   * @param progress rises towards the other verdict
   * @param turns whether it passes where the original fails, or fails where that passes
   */
  record Trial(GridVariant shift, Probabilities probabilities, double progress, boolean turns) {
    /**
     * Of two that turn, the smaller is the better; of two that do not, the one that got further.
     */
    boolean beats(Trial other) {
      if (turns != other.turns) {
        return turns;
      }
      return turns ? shift.length() < other.shift.length() : progress > other.progress;
    }
  }

  private final Function<double[], Probabilities> model;
  private final InputGrid grid;
  private final int label;
  private final SearchBudget budget;
  private final boolean passes;
  private final Trial original;
  private Trial furthest;
  private int broken;
  private String firstBreak = "";

  ModelTrials(
      Function<double[], Probabilities> model,
      InputGrid grid,
      Probabilities original,
      int label,
      SearchBudget budget) {
    this.model = model;
    this.grid = grid;
    this.label = label;
    this.budget = budget;
    this.passes = original.label() == label;
    this.original = judged(GridVariant.NONE, original);
    this.furthest = this.original;
  }

  InputGrid grid() {
    return grid;
  }

  Trial original() {
    return original;
  }

  boolean originalPasses() {
    return passes;
  }

  /** Returns the trial that came nearest to the other verdict. */
  Trial furthest() {
    return furthest;
  }

  double loss(Trial trial) {
    return trial.probabilities().loss(label);
  }

  boolean isWithin(double share) {
    return budget.isWithin(share);
  }

  /** Returns how a variant goes; nothing if the model has no answer, or the budget is spent. */
  Optional<Trial> run(GridVariant shift) {
    if (shift.size() == 0) {
      return Optional.of(original);
    }
    if (!budget.isWithin(1)) {
      return Optional.empty();
    }
    budget.spend();
    try {
      Probabilities result = model.apply(grid.vector(shift));
      if (result.classes() != original.probabilities().classes()) {
        throw new ModelFunctions.NoResult("gave another number of classes");
      }
      Trial trial = judged(shift, result);
      furthest = trial.progress() > furthest.progress() ? trial : furthest;
      return Optional.of(trial);
    } catch (RuntimeException e) {
      firstBreak = broken++ == 0 ? ModelFunctions.why(e) : firstBreak;
      return Optional.empty();
    }
  }

  private Trial judged(GridVariant shift, Probabilities result) {
    double margin = result.margin(label);
    return new Trial(shift, result, passes ? -margin : margin, (result.label() == label) != passes);
  }

  List<String> notes() {
    return broken == 0
        ? List.of()
        : List.of(Text.count(broken, "variant") + " got no answer; the first: " + firstBreak);
  }
}
