package dev.solvi.engine.internal.mutate;

import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.compare.SubjectExample;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.mutants.MutantClassLoaders;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.SourceFiles;
import dev.solvi.engine.internal.run.CrashGuard;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries each mutant against the examples that reach it, until one of them fails. */
public final class MutationRun {
  /** A mutant may take this many times the steps of the longest run, however many those are. */
  private static final int HEADROOM = 100;

  private final ModuleLayout layout;
  private final Request.Mutate request;
  private final SearchSettings search;
  private final List<SubjectExample> examples;
  private final List<Path> mutable;
  private final MutantClassLoaders builds;
  private final CoverageMonitor monitor;
  private final List<Mutant> living = new ArrayList<>();
  private long maxSteps;

  /** Takes examples that are known to hold. */
  public MutationRun(
      ModuleLayout layout,
      ClassLoader loader,
      Request.Mutate request,
      List<SubjectExample> examples)
      throws IOException {
    this.layout = layout;
    this.request = request;
    this.search = request.test().search();
    this.examples = examples;
    int main = layout.classes().size() - 1;
    this.mutable =
        Stream.concat(Stream.of(layout.classes().get(main)), search.scope().modules().stream())
            .toList();
    this.builds = new MutantClassLoaders(loader, mutable, layout.classes().subList(0, main));
    this.monitor = builds.monitor();
  }

  /**
   * Runs the mutants that the request picks.
   *
   * @param crashGuards by a mutant's number from 1, with the runs without a mutant before and after
   * @throws GoalException if the notes cannot be read, or no verdict could be trusted
   */
  public MutationResult run(IntFunction<CrashGuard> crashGuards, Path scratch) throws IOException {
    Map<String, EquivalenceNotes.Note> notes = EquivalenceNotes.read(layout);
    CrashGuard withoutAMutant = crashGuards.apply(0);
    var reach =
        new MutantReach(
            builds,
            copy -> new MutantRunner(copy, layout, monitor, Long.MAX_VALUE, withoutAMutant),
            examples);
    maxSteps = Math.max(search.variation().maxSteps(), HEADROOM * reach.mostSteps());
    var rules = new RuleMutants(builds, layout, mutable, scratch);
    rules.findReaders(examples, copy -> runnerOn(copy, withoutAMutant));
    List<Mutant> all = Stream.concat(reach.mutants().stream(), rules.all().stream()).toList();
    List<Mutant> targeted = MutantPicker.targeted(all, request);
    requireEveryTarget(all, targeted);
    List<Mutant> chosen =
        MutantPicker.sample(targeted, request.maxMutants(), search.variation().seed());
    var sources = new SourceFiles(layout, search.scope());
    var judged = new ArrayList<MutationResult.Judged>();
    List<Mutant> switchable =
        chosen.stream()
            .filter(it -> !rules.has(it) && !reach.reachingASwitch(it).isEmpty())
            .toList();
    try (var log = new MutantResultLog(scratch.resolve("mutant-results"));
        var shared =
            new SharedCopy(
                builds.switching(switchable),
                copy -> runnerOn(copy, withoutAMutant),
                examples,
                withoutAMutant)) {
      for (int i = 0; i < chosen.size(); i++) {
        Mutant mutant = chosen.get(i);
        boolean inRules = rules.has(mutant);
        BitSet reaching = inRules ? rules.reaching(mutant) : reach.reaching(mutant);
        CrashGuard crashGuard = crashGuards.apply(i + 1);
        var trial = new MutantTrial(mutant, examples, crashGuard);
        MutantResultLog.Entry result =
            reaching.isEmpty()
                ? new MutantResultLog.Entry(MutantRunner.Ending.PASSED, -1)
                : log.next(() -> inRules ? inRules(trial, rules) : inCode(trial, reach, shared));
        crashGuard.enter(CrashGuard.IDLE);
        if (result.ending() != MutantRunner.Ending.INVALID) {
          judged.add(
              judge(mutant, result, reaching.cardinality(), notes.get(mutant.id()), sources));
        }
        if (result.ending() == MutantRunner.Ending.PASSED
            && !notes.containsKey(mutant.id())
            && !inRules) {
          living.add(mutant);
        }
      }
    }
    requireNoLastingHarm(runnerOn(builds.unchanged(), crashGuards.apply(chosen.size() + 1)));
    return new MutationResult(
        judged,
        all.size() - chosen.size(),
        chosen.size() - judged.size(),
        stale(notes, all, judged),
        MutantPicker.idle(all, request),
        request.minScore());
  }

  /** Returns the mutants in Java code that neither a case nor a note accounts for. */
  public List<Mutant> living() {
    return living;
  }

  private MutantResultLog.Entry inCode(MutantTrial trial, MutantReach reach, SharedCopy shared) {
    Mutant mutant = trial.mutant();
    return shared
        .run(trial, reach.reachingASwitch(mutant))
        .orElseGet(
            () ->
                trial.run(
                    reach.likeliestFirst(mutant),
                    () -> builds.with(mutant).map(copy -> runnerOn(copy, trial.crashGuard()))));
  }

  private MutantResultLog.Entry inRules(MutantTrial trial, RuleMutants rules) {
    return trial.run(
        rules.reaching(trial.mutant()).stream().toArray(),
        () -> Optional.of(runnerOn(rules.with(trial.mutant()), trial.crashGuard())));
  }

  private MutantRunner runnerOn(ClassLoader copy, CrashGuard crashGuard) {
    return new MutantRunner(copy, layout, monitor, maxSteps, crashGuard);
  }

  /** A mutant that spoilt a file or a library's state would have killed all those after it. */
  private void requireNoLastingHarm(MutantRunner unchanged) {
    for (int i = 0; i < examples.size(); i++) {
      SubjectExample example = examples.get(i);
      if (unchanged.load(example.spec()) != MutantRunner.Ending.PASSED
          || unchanged.check(example, i) != MutantRunner.Ending.PASSED) {
        throw new GoalException(
            example.place()
                + " fails on unchanged code now that the mutants have run ("
                + unchanged.trouble()
                + "); one of them left something behind, so spare that code with solvi.excludes");
      }
    }
  }

  /** A gate must not pass on less code than it names. No mutant at all has a verdict of its own. */
  private void requireEveryTarget(List<Mutant> all, List<Mutant> targeted) {
    List<String> idle =
        MutantPicker.idle(all, request).stream().filter(request.targets()::contains).toList();
    if (request.minScore() > 0 && !idle.isEmpty() && !targeted.isEmpty()) {
      throw new GoalException(
          "solvi.minScore cannot gate "
              + String.join(", ", idle)
              + " in solvi.targets, which matches no code that has mutants");
    }
  }

  private MutationResult.Judged judge(
      Mutant mutant,
      MutantResultLog.Entry result,
      int reaching,
      EquivalenceNotes.@Nullable Note note,
      SourceFiles sources) {
    MutationResult.Status status =
        switch (result.ending()) {
          case HUNG -> MutationResult.Status.TIMEOUT;
          case FAILED -> MutationResult.Status.KILLED;
          case LIVE, UNANSWERED ->
              note != null ? MutationResult.Status.EQUIVALENT : MutationResult.Status.STOPPED;
          default ->
              note != null
                  ? MutationResult.Status.EQUIVALENT
                  : reaching > 0 ? MutationResult.Status.SURVIVED : MutationResult.Status.UNCOVERED;
        };
    return new MutationResult.Judged(
        mutant.id(),
        mutant.method().className() + "#" + mutant.method().writtenName(),
        mutant.line(),
        sources.at(mutant.source(), mutant.line()),
        EnumWords.of(mutant.kind()),
        mutant.change(),
        status,
        reaching,
        result.by() < 0 ? null : examples.get(result.by()).place(),
        note != null ? note.why() : result.why().isEmpty() ? null : result.why());
  }

  /** Under a filter, code may be out of reach only for want of the cases that were left out. */
  private List<Flaw> stale(
      Map<String, EquivalenceNotes.Note> notes,
      List<Mutant> all,
      List<MutationResult.Judged> judged) {
    Set<String> known = all.stream().map(Mutant::id).collect(toSet());
    Set<String> dead =
        judged.stream()
            .filter(mutant -> mutant.status().isDead())
            .map(MutationResult.Judged::id)
            .collect(toSet());
    var stale = new ArrayList<Flaw>();
    for (EquivalenceNotes.Note note : notes.values()) {
      if (dead.contains(note.id())) {
        stale.add(new Flaw(note.line(), note.id() + " is killed, so it is not equivalent"));
      } else if (!known.contains(note.id()) && request.test().filter() == null) {
        stale.add(
            new Flaw(
                note.line(),
                note.id() + " is no longer a mutant of the code that the cases reach"));
      }
    }
    return stale;
  }
}
