package dev.solvi.engine.internal.mutate;

import dev.solvi.engine.internal.compare.SubjectExample;
import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.mutate.MutantResultLog.Entry;
import dev.solvi.engine.internal.mutate.MutantRunner.Ending;
import dev.solvi.engine.internal.rules.RuleFiles;
import dev.solvi.engine.internal.run.CrashGuard;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Puts examples to one mutant, until one of them fails. */
record MutantTrial(Mutant mutant, List<SubjectExample> examples, CrashGuard crashGuard) {
  /**
   * Runs the examples that have some indexes, in that order.
   *
   * @param copies of the project with the mutant in it; none if it cannot be loaded
   */
  Entry run(int[] indexes, Supplier<Optional<MutantRunner>> copies) {
    MutantRunner copy = copies.get().orElse(null);
    if (copy == null) {
      return new Entry(Ending.INVALID, -1);
    }
    var result = new Entry(Ending.PASSED, -1);
    for (int i : indexes) {
      Ending ending = copy.load(examples.get(i).spec());
      if (ending == Ending.LIVE) {
        return new Entry(ending, -1, copy.trouble());
      }
      if (ending != Ending.PASSED) {
        // A catalog that solvi itself refuses says nothing about the cases.
        boolean refused =
            mutant.kind() == Mutant.Kind.CATALOG && crashGuard.enter(CrashGuard.IDLE) == null;
        return new Entry(refused || isInvalid(copy) ? Ending.INVALID : ending, -1);
      }
      ending = copy.check(examples.get(i), i);
      if (ending == Ending.LIVE || ending == Ending.UNANSWERED) {
        // Another example may still kill it, on a copy that the refusal has left no trace in.
        result = new Entry(ending, -1, copy.trouble());
        copy = copies.get().orElseThrow();
      } else if (ending != Ending.PASSED) {
        return new Entry(isInvalid(copy) ? Ending.INVALID : ending, i);
      }
    }
    return result;
  }

  /** A constant that is refused, like a second equal key in a map, fails whatever the cases say. */
  private boolean isInvalid(MutantRunner copy) {
    return (mutant.kind() == Mutant.Kind.CONSTANT || RuleFiles.isOne(mutant.source()))
        && copy.threwInSetUp();
  }
}
