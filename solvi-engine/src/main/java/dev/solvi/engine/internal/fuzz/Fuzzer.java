package dev.solvi.engine.internal.fuzz;

import static java.util.Comparator.comparing;

import dev.solvi.engine.internal.coverage.ProbeSite;
import dev.solvi.engine.internal.live.LiveEffect;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileWithSubject;
import dev.solvi.engine.internal.variant.VariantException;
import dev.solvi.engine.internal.variant.VariantRun;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.ObservedValues;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** Fuzzes the cases of one run, and adds up what comes of it. */
public final class Fuzzer {

  private final VariantRunner runner;
  private final SearchSettings.Fuzzing settings;
  private final LongConsumer progress;
  private final FuzzFindingGroups findings = new FuzzFindingGroups();
  private final BitSet reached = new BitSet();
  private final List<String> errors = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final FuzzCounts counts = new FuzzCounts();

  /** The progress is told how many inputs have been run. */
  public Fuzzer(VariantRunner runner, SearchSettings.Fuzzing settings, LongConsumer progress) {
    this.runner = runner;
    this.settings = settings;
    this.progress = progress;
    runner.stopped().reset();
  }

  /**
   * Fuzzes the chosen cases of a file. All of its cases show what is plausible.
   *
   * @param runnable the cases that can be run without harm
   * @throws VariantException if the subject cannot be set up
   */
  public void fuzz(
      CaseFileWithSubject suite,
      Predicate<Example> runnable,
      Predicate<String> chosen,
      String shownAs)
      throws CaseFileException {
    long runsBefore = counts.runs;
    long informativeBefore = counts.informative + counts.stopped;
    GuardedSubject subject = runner.copy().load(suite.spec());
    var examples = new ObservedValues();
    var detector = new SymptomDetector(runner.copy()::owns, suite.header().rejects());
    suite.forEach(theCase -> learn(theCase, runnable, subject, examples, detector));
    suite.forEach(
        theCase -> {
          if (runnable.test(theCase) && chosen.test(theCase.name())) {
            fuzz(suite.file(), theCase, subject, examples, detector);
          }
        });

    if (counts.runs > runsBefore && counts.informative + counts.stopped == informativeBefore) {
      notes.add(shownAs + ": no varied input was answered; all are frozen, or were refused");
    }
  }

  /** Fuzzes one case of a subject that is already set up. */
  public void fuzz(Example theCase, GuardedSubject subject, Predicate<String> isOwn) {
    var examples = new ObservedValues();
    examples.add(VariedInput.stateOf(theCase.query()));
    fuzz(Path.of(""), theCase, subject, examples, new SymptomDetector(isOwn, List.of()));
  }

  /**
   * A case that expects an exception may leave out what no real input would, so it sets no example.
   */
  private void learn(
      Example theCase,
      Predicate<Example> runnable,
      GuardedSubject subject,
      ObservedValues examples,
      SymptomDetector detector) {
    String exception = theCase.expectation().exception();
    if (exception == null) {
      examples.add(VariedInput.stateOf(theCase.query()));
    } else if (runnable.test(theCase)
        && new VariedInput(runner, subject, theCase.query(), examples, false).original().outcome()
            instanceof Outcome.Threw threw
        && StackTraces.isA(threw.thrown(), exception)) {
      detector.expect(threw.thrown());
    }
  }

  private void fuzz(
      Path file,
      Example theCase,
      GuardedSubject subject,
      ObservedValues examples,
      SymptomDetector detector) {
    if (runner.hasGivenUp()) {
      return;
    }

    boolean allNulls = settings.allNulls() || subject.schema().abstains();
    var varied = new VariedInput(runner, subject, theCase.query(), examples, allNulls);
    VariantRun original = varied.original();
    if (original.outcome() instanceof Outcome.Threw threw
        && theCase.expectation().exception() == null) {
      throw new VariantException(
          "on a second copy of the project, \""
              + theCase.name()
              + "\" itself threw "
              + StackTraces.describe(threw.thrown()));
    }
    var caseFuzzer = new CaseFuzzer(runner, varied, detector, settings.perCase(), counts);
    for (CaseFuzzer.Occurrence occurrence : caseFuzzer.run(varied.random(theCase.name()))) {
      findings.add(file, theCase, varied, caseFuzzer, occurrence);
    }
    reached.or(caseFuzzer.reached);

    progress.accept(counts.runs);
  }

  /** Notes why something could not be fuzzed, which fails the run. */
  public void failed(String why) {
    errors.add(why);
  }

  private String whyStopped(String effects) {
    return (counts.stopped == 0
            ? "A case was stopped when it was run again"
            : "Fuzzing stopped "
                + Text.number(counts.stopped)
                + " of "
                + Text.count(counts.runs, "input"))
        + ", as the code "
        + effects
        + "; "
        + LiveEffect.ADVICE;
  }

  public FuzzResult result() {
    BitSet missed = runner.copy().sites().branchesOfEnteredMethods(reached);
    int branches = missed.cardinality();
    missed.andNot(reached);
    var allErrors = new ArrayList<>(errors);
    allErrors.addAll(counts.errors());
    runner.stopped().effects().map(this::whyStopped).ifPresent(allErrors::add);
    var allNotes = new ArrayList<>(notes);
    for (String type : runner.copy().sites().tooLarge()) {
      allNotes.add(type + " is too large for all probes, so its branches are not counted");
    }
    if (runner.hasGivenUp()) {
      allErrors.add(
          "Fuzzing was cut short, as too many variants timed out or ended the JVM; solvi.ranges can keep it from such values");
    }
    return new FuzzResult(
        runner.variation().seed(),
        settings.perCase(),
        counts.runs,
        counts.bound,
        counts.refused,
        findings.where(inAPart -> !inAPart || settings.strict()),
        findings.where(inAPart -> inAPart && !settings.strict()),
        branches,
        branches - missed.cardinality(),
        missed.stream()
            .mapToObj(runner.copy().sites()::get)
            .sorted(comparing(ProbeSite::source).thenComparingInt(ProbeSite::line))
            .map(runner.copy()::lineOf)
            .distinct()
            .toList(),
        allErrors,
        allNotes);
  }
}
