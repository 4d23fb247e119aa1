package dev.solvi.engine.internal.mutate;

import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.casefile.Assertion;
import dev.solvi.engine.internal.casefile.Words;
import dev.solvi.engine.internal.lab.Sources;
import dev.solvi.engine.internal.probe.Mutant;
import dev.solvi.engine.internal.probe.MutantBuilds;
import dev.solvi.engine.internal.probe.Watch;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.report.FileResult;
import dev.solvi.engine.internal.report.MutationResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries each mutant against the assertions that reach it, until one of them fails. */
public final class MutationRun {
  /** A mutant may take this many times the steps of the longest run, however many those are. */
  private static final int HEADROOM = 100;

  private final Layout layout;
  private final Request.Mutate request;
  private final Search search;
  private final List<Assertion> assertions;
  private final MutantBuilds builds;
  private final Watch watch;
  private final List<Mutant> living = new ArrayList<>();

  /** Takes assertions that are known to hold. */
  public MutationRun(
      Layout layout, ClassLoader loader, Request.Mutate request, List<Assertion> assertions)
      throws IOException {
    this.layout = layout;
    this.request = request;
    this.search = request.test().search();
    this.assertions = assertions;
    int main = layout.classes().size() - 1;
    this.builds =
        new MutantBuilds(
            loader,
            Stream.concat(Stream.of(layout.classes().get(main)), search.scope().modules().stream())
                .toList(),
            layout.classes().subList(0, main));
    this.watch = builds.watch();
  }

  /**
   * Runs the mutants that the request picks.
   *
   * @param attendants by a mutant's number from 1, with the runs without a mutant before and after
   * @throws MutationException if the notes cannot be read, or no verdict could be trusted
   */
  public MutationResult run(IntFunction<Attendant> attendants, Path scratch) throws IOException {
    Map<String, Notes.Note> notes = Notes.read(layout);
    var marked = new Copy(builds.marked(), layout, watch, Long.MAX_VALUE, attendants.apply(0));
    var census = new Census(builds, marked, assertions);
    long maxSteps = Math.max(search.variation().maxSteps(), HEADROOM * marked.mostSteps());
    List<Mutant> targeted = Choice.targeted(census.mutants(), request);
    requireEveryTarget(census.mutants(), targeted);
    List<Mutant> chosen = Choice.sample(targeted, request.maxMutants(), search.variation().seed());
    var sources = new Sources(layout, search.scope());
    var judged = new ArrayList<MutationResult.Judged>();
    try (var fates = new Fates(scratch.resolve("fates"))) {
      for (int i = 0; i < chosen.size(); i++) {
        Mutant mutant = chosen.get(i);
        BitSet reaching = census.reaching(mutant);
        Attendant attendant = attendants.apply(i + 1);
        Fates.Fate fate = fates.next(() -> trial(mutant, reaching, maxSteps, attendant));
        attendant.enter(Death.IDLE);
        if (fate.ending() != Copy.Ending.NO_PROGRAM) {
          judged.add(judge(mutant, fate, reaching.cardinality(), notes.get(mutant.id()), sources));
        }
        if (fate.ending() == Copy.Ending.AS_EXPECTED && !notes.containsKey(mutant.id())) {
          living.add(mutant);
        }
      }
    }
    requireNoLastingHarm(
        new Copy(builds.unchanged(), layout, watch, maxSteps, attendants.apply(chosen.size() + 1)));
    return new MutationResult(
        judged,
        census.mutants().size() - chosen.size(),
        chosen.size() - judged.size(),
        stale(notes, census.mutants(), judged),
        Choice.idle(census.mutants(), request),
        request.minScore());
  }

  /** Returns the mutants of the run that neither a case nor a note accounts for. */
  public List<Mutant> living() {
    return living;
  }

  /** A mutant that spoilt a file or a library's state would have killed all those after it. */
  private void requireNoLastingHarm(Copy unchanged) {
    for (int i = 0; i < assertions.size(); i++) {
      Assertion assertion = assertions.get(i);
      if (unchanged.load(assertion.spec()) != Copy.Ending.AS_EXPECTED
          || unchanged.check(assertion, i) != Copy.Ending.AS_EXPECTED) {
        throw new MutationException(
            assertion.place()
                + " fails on unchanged code now that the mutants have run ("
                + unchanged.trouble()
                + "); one of them left something behind, so spare that code with solvi.excludes");
      }
    }
  }

  private Fates.Fate trial(Mutant mutant, BitSet reaching, long maxSteps, Attendant attendant) {
    if (reaching.isEmpty()) {
      return new Fates.Fate(Copy.Ending.AS_EXPECTED, -1);
    }
    ClassLoader loader = builds.with(mutant).orElse(null);
    if (loader == null) {
      return new Fates.Fate(Copy.Ending.NO_PROGRAM, -1);
    }
    var copy = new Copy(loader, layout, watch, maxSteps, attendant);
    for (int i = reaching.nextSetBit(0); i >= 0; i = reaching.nextSetBit(i + 1)) {
      Copy.Ending ending = copy.load(assertions.get(i).spec());
      if (ending != Copy.Ending.AS_EXPECTED) {
        // A catalog that solvi itself refuses says nothing about the cases.
        boolean refused =
            mutant.kind() == Mutant.Kind.CATALOG && attendant.enter(Death.IDLE) == null;
        return new Fates.Fate(
            refused || isInvalid(mutant, copy) ? Copy.Ending.NO_PROGRAM : ending, -1);
      }
      ending = copy.check(assertions.get(i), i);
      if (ending != Copy.Ending.AS_EXPECTED) {
        return new Fates.Fate(isInvalid(mutant, copy) ? Copy.Ending.NO_PROGRAM : ending, i);
      }
    }
    return new Fates.Fate(Copy.Ending.AS_EXPECTED, -1);
  }

  /** A constant that is refused, like a second equal key in a map, fails whatever the cases say. */
  private static boolean isInvalid(Mutant mutant, Copy copy) {
    return mutant.kind() == Mutant.Kind.CONSTANT && copy.threwInSetUp();
  }

  /** A gate must not pass on less code than it names. No mutant at all has a verdict of its own. */
  private void requireEveryTarget(List<Mutant> all, List<Mutant> targeted) {
    List<String> idle =
        Choice.idle(all, request).stream().filter(request.targets()::contains).toList();
    if (request.minScore() > 0 && !idle.isEmpty() && !targeted.isEmpty()) {
      throw new MutationException(
          "solvi.minScore cannot gate "
              + String.join(", ", idle)
              + " in solvi.targets, which matches no code that has mutants");
    }
  }

  private MutationResult.Judged judge(
      Mutant mutant, Fates.Fate fate, int reaching, Notes.@Nullable Note note, Sources sources) {
    MutationResult.Status status =
        switch (fate.ending()) {
          case NEVER -> MutationResult.Status.TIMEOUT;
          case OTHERWISE -> MutationResult.Status.KILLED;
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
        Words.of(mutant.kind()),
        mutant.change(),
        status,
        reaching,
        fate.by() < 0 ? null : assertions.get(fate.by()).place(),
        note == null ? null : note.why());
  }

  /** Under a filter, code may be out of reach only for want of the cases that were left out. */
  private List<FileResult.Fault> stale(
      Map<String, Notes.Note> notes, List<Mutant> all, List<MutationResult.Judged> judged) {
    Set<String> known = all.stream().map(Mutant::id).collect(toSet());
    Set<String> dead =
        judged.stream()
            .filter(mutant -> mutant.status().isDead())
            .map(MutationResult.Judged::id)
            .collect(toSet());
    var stale = new ArrayList<FileResult.Fault>();
    for (Notes.Note note : notes.values()) {
      if (dead.contains(note.id())) {
        stale.add(
            new FileResult.Fault(note.line(), note.id() + " is killed, so it is not equivalent"));
      } else if (!known.contains(note.id()) && request.test().filter() == null) {
        stale.add(
            new FileResult.Fault(
                note.line(),
                note.id() + " is no longer a mutant of the code that the cases reach"));
      }
    }
    return stale;
  }
}
