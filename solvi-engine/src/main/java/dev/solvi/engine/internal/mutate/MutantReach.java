package dev.solvi.engine.internal.mutate;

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
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Finds the mutants in the code that the subjects reach, and which examples reach each. */
final class MutantReach {
  private final MutantClassLoaders builds;
  private final List<SubjectExample> examples;
  private final Map<SubjectSpec, BitSet> examplesBySubject = new LinkedHashMap<>();
  private final Map<Integer, BitSet> examplesByMark = new HashMap<>();

  /**
   * The marks of code that sets something up or fills a cache, each with all examples of the
   * subjects for which it does.
   */
  private final Map<Integer, BitSet> examplesByLastingMark = new HashMap<>();

  /** The examples of the subjects that keep state from one decision to the next. */
  private final BitSet remembering = new BitSet();

  private final Set<ClassMember> declaredMethods = new HashSet<>();
  private final List<Mutant> mutants;
  private long mostSteps;

  /**
   * Decides the examples of each subject on a marked build of its own. They have held in their own
   * order, and now go last to first: one that relies on an earlier one would kill every mutant that
   * it is run alone for.
   */
  MutantReach(
      MutantClassLoaders builds,
      Function<ClassLoader, MutantRunner> runners,
      List<SubjectExample> examples) {
    this.builds = builds;
    this.examples = examples;
    for (int i = 0; i < examples.size(); i++) {
      examplesBySubject.computeIfAbsent(examples.get(i).spec(), unused -> new BitSet()).set(i);
    }
    examplesBySubject.forEach((spec, own) -> follow(spec, own, runners.apply(builds.marked())));
    if (examplesBySubject.size() > 1) {
      // Nor may one subject disturb another.
      MutantRunner together = runners.apply(builds.unchanged());
      for (int i = examples.size() - 1; i >= 0; i--) {
        setUp(together, examples.get(i).spec());
        check(together, i);
      }
    }
    var passed = new BitSet();
    examplesByMark.keySet().forEach(passed::set);
    Set<ClassMember> roots = builds.marker().entered(passed);
    roots.addAll(declaredMethods);
    examplesByLastingMark.keySet().forEach(passed::set);
    this.mutants = new MutationReachGraph(builds, roots, builds.marker().entered(passed)).mutants();
  }

  private void follow(SubjectSpec spec, BitSet own, MutantRunner marked) {
    setUp(marked, spec);
    ReachMarks.Passed setUp = ReachMarks.drain();
    BitSet lasting = setUp.inTheRun();
    lasting.or(setUp.inInitialisers());
    var unused = ReachMarks.drainTimes();
    var firstRuns = new LinkedHashMap<Integer, BitSet>();
    for (int i = own.length() - 1; i >= 0; i = own.previousSetBit(i - 1)) {
      int index = i;
      check(marked, index);
      ReachMarks.Passed asked = ReachMarks.drain();
      asked.inTheRun().stream().forEach(mark -> at(mark, examplesByMark).set(index));
      lasting.or(asked.inInitialisers());
      firstRuns.put(index, asked.inTheRun());
    }
    lasting.or(fillingACache(marked, firstRuns, own));
    lasting.stream().forEach(mark -> at(mark, examplesByLastingMark).or(own));
    marked
        .subject(spec)
        .capability(JavaCode.class)
        .ifPresent(
            code -> code.declaredMethods().forEach(it -> declaredMethods.add(ClassMember.of(it))));
    mostSteps = Math.max(mostSteps, marked.mostSteps());
  }

  /**
   * Runs a subject's examples again. Code that runs less often now has filled a cache, from which
   * any of them may read.
   */
  private BitSet fillingACache(MutantRunner marked, Map<Integer, BitSet> firstRuns, BitSet own) {
    int[] firstTimes = ReachMarks.drainTimes();
    var filling = new BitSet();
    firstRuns.forEach(
        (index, skipped) -> {
          if (marked.check(examples.get(index), index) != MutantRunner.Ending.PASSED) {
            remembering.or(own);
          }
          skipped.andNot(ReachMarks.drain().inTheRun());
          filling.or(skipped);
        });
    int[] secondTimes = Arrays.copyOf(ReachMarks.drainTimes(), firstTimes.length);
    IntStream.range(0, firstTimes.length)
        .filter(mark -> secondTimes[mark] < firstTimes[mark])
        .forEach(filling::set);
    // An object that is made once and kept by a library has state that nobody could watch.
    if (builds.marker().entered(filling).stream().anyMatch(ClassMember::isConstructor)) {
      remembering.or(own);
    }
    return filling;
  }

  private static BitSet at(int mark, Map<Integer, BitSet> byMark) {
    return byMark.computeIfAbsent(mark, unused -> new BitSet());
  }

  private static void setUp(MutantRunner copy, SubjectSpec spec) {
    if (!passes(copy.load(spec), "setting up " + spec.name().reference(), copy)) {
      throw new GoalException(
          "a second copy of "
              + spec.name().reference()
              + " cannot be set up, and mutants need their own: "
              + copy.trouble());
    }
  }

  private void check(MutantRunner copy, int index) {
    SubjectExample example = examples.get(index);
    if (!passes(copy.check(example, index), example.place(), copy)) {
      throw new GoalException(
          example.place()
              + " passes, but not when the cases run in reverse on a second copy of the project ("
              + copy.trouble()
              + "); mutants need cases that do not depend on each other or on chance");
    }
  }

  /** What is live without a mutant would have every mutant stopped. */
  private static boolean passes(MutantRunner.Ending ending, String what, MutantRunner copy) {
    if (ending == MutantRunner.Ending.LIVE) {
      throw new GoalException(
          what
              + " must not be live on changed code, and "
              + copy.trouble()
              + "; "
              + LiveEffect.ADVICE);
    }
    return ending == MutantRunner.Ending.PASSED;
  }

  List<Mutant> mutants() {
    return mutants;
  }

  /** Returns the steps of the longest run. */
  long mostSteps() {
    return mostSteps;
  }

  /** Returns the indexes of the examples that could notice a mutant. */
  BitSet reaching(Mutant mutant) {
    int mark = builds.marker().markOf(mutant);
    BitSet reaching = passing(mark);
    if (mutant.kind() == Mutant.Kind.CATALOG) {
      // A hard check whose inputs are missing does not run, and governs all the same.
      examplesBySubject.values().stream().filter(reaching::intersects).forEach(reaching::or);
    }
    reaching.or(examplesByLastingMark.getOrDefault(mark, reaching));
    return reaching;
  }

  /** Returns those indexes with the likeliest killers first: the examples that run its class. */
  int[] likeliestFirst(Mutant mutant) {
    BitSet others = reaching(mutant);
    var near = new BitSet();
    builds.marker().marksOfEntries(mutant.method().owner()).forEach(it -> near.or(passing(it)));
    near.and(others);
    others.andNot(near);
    return IntStream.concat(near.stream(), others.stream()).toArray();
  }

  /**
   * Returns the examples that could notice a mutant which is switched on after all is set up. There
   * are none if its effect would have been kept by then, or its subject remembers.
   */
  BitSet reachingASwitch(Mutant mutant) {
    int reads = builds.marker().markOfReads(mutant);
    int mark = reads >= 0 ? reads : builds.marker().markOf(mutant);
    boolean tooLate =
        examplesByLastingMark.containsKey(mark) || reaching(mutant).intersects(remembering);
    return tooLate ? new BitSet() : passing(mark);
  }

  private BitSet passing(int mark) {
    return (BitSet) examplesByMark.getOrDefault(mark, new BitSet()).clone();
  }
}
