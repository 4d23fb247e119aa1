package dev.solvi.engine.internal.mutate;

import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.bytecode.ClassMember;
import dev.solvi.engine.internal.compare.SubjectExample;
import dev.solvi.engine.internal.live.LiveEffect;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.mutants.MutantClassLoaders;
import dev.solvi.engine.internal.mutants.MutationReachGraph;
import dev.solvi.engine.internal.mutants.ReachMarks;
import dev.solvi.engine.internal.subject.JavaCode;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the mutants in the code that the subjects reach, and which examples reach each. */
final class MutantReach {
  private final MutantClassLoaders builds;
  private final List<SubjectExample> examples;
  private final Map<Integer, BitSet> examplesByMark = new HashMap<>();

  /** The marks of code that sets something up or fills a cache, and so may affect any example. */
  private final BitSet feltByAll = new BitSet();

  private final List<Mutant> mutants;

  /**
   * Decides all examples on the marked build. They have held in their own order, and now go last to
   * first: one that relies on an earlier one would kill every mutant that it is run alone for.
   */
  MutantReach(MutantClassLoaders builds, MutantRunner marked, List<SubjectExample> examples) {
    this.builds = builds;
    this.examples = examples;
    var passed = new BitSet();
    var marks = new BitSet[examples.size()];
    for (int i = examples.size() - 1; i >= 0; i--) {
      marks[i] = run(marked, i);
      passed.or(marks[i]);
    }
    for (int i = examples.size() - 1; i >= 0; i--) {
      feltByAll.or(passedOnlyOnce(marked, i, marks[i]));
    }
    Set<ClassMember> roots = builds.marker().entered(passed);
    marked
        .subjects()
        .forEach(
            subject ->
                subject
                    .capability(JavaCode.class)
                    .ifPresent(
                        code ->
                            code.declaredMethods()
                                .forEach(method -> roots.add(ClassMember.of(method)))));
    passed.or(feltByAll);
    this.mutants = new MutationReachGraph(builds, roots, builds.marker().entered(passed)).mutants();
  }

  private BitSet run(MutantRunner marked, int index) {
    SubjectExample example = examples.get(index);
    String setUpOf = "setting up " + example.spec().name().reference();
    if (!passes(marked.load(example.spec()), setUpOf, marked)) {
      throw new GoalException(
          "a second copy of "
              + example.spec().name().reference()
              + " cannot be set up, and each mutant needs its own: "
              + marked.trouble());
    }
    ReachMarks.Passed setUp = ReachMarks.drain();
    if (!passes(marked.check(example, index), example.place(), marked)) {
      throw new GoalException(
          example.place()
              + " passes, but not when the cases run in reverse on a second copy of the project ("
              + marked.trouble()
              + "); mutants need cases that do not depend on each other or on chance");
    }
    ReachMarks.Passed asked = ReachMarks.drain();
    Stream.of(setUp.inTheRun(), setUp.inInitialisers(), asked.inInitialisers())
        .forEach(feltByAll::or);
    asked.inTheRun().stream()
        .forEach(mark -> examplesByMark.computeIfAbsent(mark, unused -> new BitSet()).set(index));
    return asked.inTheRun();
  }

  /** What is live without a mutant would have every mutant stopped. */
  private static boolean passes(MutantRunner.Ending ending, String what, MutantRunner marked) {
    if (ending == MutantRunner.Ending.LIVE) {
      throw new GoalException(
          what
              + " must not be live on changed code, and "
              + marked.trouble()
              + "; "
              + LiveEffect.ADVICE);
    }
    return ending == MutantRunner.Ending.PASSED;
  }

  /** Code that a second run skips has filled a cache, from which any example may read. */
  private BitSet passedOnlyOnce(MutantRunner marked, int index, BitSet firstTime) {
    var unused = marked.check(examples.get(index), index);
    var skipped = (BitSet) firstTime.clone();
    skipped.andNot(ReachMarks.drain().inTheRun());
    return skipped;
  }

  List<Mutant> mutants() {
    return mutants;
  }

  /** Returns the indexes of the examples that could notice a mutant. */
  BitSet reaching(Mutant mutant) {
    int mark = builds.marker().markOf(mutant);
    var reaching = new BitSet();
    reaching.or(examplesByMark.getOrDefault(mark, reaching));
    if (mark >= 0 && feltByAll.get(mark)) {
      reaching.set(0, examples.size());
    } else if (mutant.kind() == Mutant.Kind.CATALOG) {
      // A hard check whose inputs are missing does not run, and governs all the same.
      Set<SubjectSpec> specs =
          reaching.stream().mapToObj(i -> examples.get(i).spec()).collect(toSet());
      IntStream.range(0, examples.size())
          .filter(i -> specs.contains(examples.get(i).spec()))
          .forEach(reaching::set);
    }
    return reaching;
  }
}
