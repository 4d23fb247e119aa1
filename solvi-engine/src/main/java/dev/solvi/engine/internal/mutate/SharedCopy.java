package dev.solvi.engine.internal.mutate;

import dev.solvi.engine.internal.compare.SubjectExample;
import dev.solvi.engine.internal.mutants.MutantSwitch;
import dev.solvi.engine.internal.mutate.MutantResultLog.Entry;
import dev.solvi.engine.internal.mutate.MutantRunner.Ending;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.subject.JavaCode;
import dev.solvi.engine.internal.subject.JavaCodeMethod;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Tries mutants on one copy of the project, which spares loading it and setting it up for each.
 *
 * <p>A verdict counts only if the copy is as new afterwards, and the example that failed passes
 * again without the mutant. Otherwise the copy is replaced, and the mutant needs one of its own. So
 * do all mutants of a subject whose unchanged code leaves a trace.
 */
final class SharedCopy implements AutoCloseable {
  private final Supplier<MutantSwitch> copies;
  private final Function<ClassLoader, MutantRunner> runners;
  private final List<SubjectExample> examples;
  private final CrashGuard withoutAMutant;
  private final Set<SubjectSpec> stateful = new HashSet<>();
  private final Set<SubjectSpec> setUp = new HashSet<>();

  /** The examples that have passed on this copy, and so have had its classes initialised. */
  private final BitSet proven = new BitSet();

  private MutantSwitch copy;
  private MutantRunner runner;

  SharedCopy(
      Supplier<MutantSwitch> copies,
      Function<ClassLoader, MutantRunner> runners,
      List<SubjectExample> examples,
      CrashGuard withoutAMutant) {
    this.copies = copies;
    this.runners = runners;
    this.examples = examples;
    this.withoutAMutant = withoutAMutant;
    this.copy = copies.get();
    this.runner = runners.apply(copy.loader());
  }

  /** Returns the verdict of some examples, or nothing if the mutant needs a copy of its own. */
  Optional<Entry> run(MutantTrial trial, BitSet indexes) {
    if (indexes.isEmpty()
        || indexes.stream().anyMatch(i -> stateful.contains(examples.get(i).spec()))
        || !copy.has(trial.mutant())
        || !indexes.stream().allMatch(this::prove)) {
      return Optional.empty();
    }
    runner.guardWith(trial.crashGuard());
    Optional<Entry> result;
    try {
      result =
          runner.prepare(() -> copy.on(trial.mutant())) == Ending.PASSED
              ? Optional.of(trial.run(indexes.stream().toArray(), () -> Optional.of(runner)))
              : Optional.empty();
    } finally {
      copy.off();
    }
    int killer = result.map(Entry::by).orElse(-1);
    if (copy.isAsNew() && (killer < 0 || passes(killer))) {
      return result;
    }
    replace();
    return Optional.empty();
  }

  private boolean prove(int index) {
    if (!proven.get(index)) {
      SubjectSpec spec = examples.get(index).spec();
      runner.guardWith(withoutAMutant);
      if ((setUp.add(spec) && !setUp(spec)) || !passes(index) || !copy.isAsNew()) {
        stateful.add(spec);
        replace();
        return false;
      }
      proven.set(index);
    }
    return true;
  }

  /** A subject that is not Java code may keep state anywhere. */
  private boolean setUp(SubjectSpec spec) {
    if (copy.setUp(() -> runner.load(spec)) != Ending.PASSED) {
      return false;
    }
    Optional<JavaCode> code = runner.subject(spec).capability(JavaCode.class);
    for (JavaCode.Unit unit : code.map(JavaCode::units).orElse(List.of())) {
      if (unit instanceof JavaCodeMethod method) {
        copy.watch(method.receiver());
      }
    }
    return code.isPresent();
  }

  private boolean passes(int index) {
    return runner.check(examples.get(index), index) == Ending.PASSED;
  }

  private void replace() {
    copy.close();
    copy = copies.get();
    runner = runners.apply(copy.loader());
    setUp.clear();
    proven.clear();
  }

  @Override
  public void close() {
    copy.close();
  }
}
