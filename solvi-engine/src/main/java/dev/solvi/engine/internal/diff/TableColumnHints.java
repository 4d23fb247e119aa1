package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.subject.UnsetInputs;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;

/** Says which changes may be due to how a table is written, and not to the code. Thread-safe. */
final class TableColumnHints {
  private final Set<String> formerAnswers = new ConcurrentSkipListSet<>();
  private final Set<String> emptyCells = new ConcurrentSkipListSet<>();

  void notice(RerunDecision rerun) {
    if (rerun.item().isStored() || rerun.mismatches().isEmpty()) {
      return;
    }
    for (Mismatch change : rerun.mismatches()) {
      if (change.aspect() == Mismatch.Aspect.MISSING
          && !rerun.item().unread().apply(change.question()).isMissingNode()) {
        formerAnswers.add(change.question());
      }
    }
    emptyCells.addAll(
        UnsetInputs.behind(
            rerun.outcome().thrown(), rerun.subject().schema(), rerun.example().query().state()));
  }

  Noted noted() {
    return new Noted(Set.copyOf(formerAnswers), Set.copyOf(emptyCells));
  }

  /** What has been noticed. */
  record Noted(Set<String> formerAnswers, Set<String> emptyCells) {
    Noted plus(Noted other) {
      return new Noted(
          Merged.set(formerAnswers, other.formerAnswers), Merged.set(emptyCells, other.emptyCells));
    }

    List<String> warnings() {
      var warnings = new ArrayList<String>();
      if (!formerAnswers.isEmpty()) {
        warnings.add(
            "These columns are no input and no question, so they count as answers that the code no longer gives: "
                + Names.list(new TreeSet<>(formerAnswers))
                + ". List those that never were answers in solvi.ignore");
      }
      if (!emptyCells.isEmpty()) {
        warnings.add(
            "Where the code threw NullPointerException, it got null for "
                + Names.list(new TreeSet<>(emptyCells))
                + ", as the row has an empty cell or no key there. CSV and workbooks cannot hold an empty text");
      }
      return warnings;
    }
  }
}
