package dev.solvi.engine.internal.fuzz;

import static java.util.Comparator.comparing;

import dev.solvi.engine.internal.coverage.ProbeSite;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseSuite;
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
  /** Fewer inputs may all be refused by chance. */
  private static final int ENOUGH_TO_TELL = 25;

  private final VariantRunner lab;
  private final SearchSettings.Fuzzing settings;
  private final LongConsumer progress;
  private final FindingGroups findings = new FindingGroups();
  private final BitSet reached = new BitSet();
  private final List<String> errors = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private long runs;
  private long bound;
  private long refused;
  private long telling;

  /** The progress is told how many inputs have been run. */
  public Fuzzer(VariantRunner lab, SearchSettings.Fuzzing settings, LongConsumer progress) {
    this.lab = lab;
    this.settings = settings;
    this.progress = progress;
  }

  /**
   * Fuzzes the chosen cases of a file. All of its cases show what is plausible.
   *
   * @param sound the cases that can be run without harm
   * @throws VariantException if the subject cannot be set up
   */
  public void fuzz(
      CaseSuite suite, Predicate<Example> sound, Predicate<Example> chosen, String shownAs)
      throws CaseFileException {
    long runsBefore = runs;
    long tellingBefore = telling;
    GuardedSubject subject = lab.load(suite.spec());
    var examples = new ObservedValues();
    var triage = new SymptomDetector(lab::owns, suite.header().rejects());
    suite.forEach(theCase -> learn(theCase, sound, subject, examples, triage));
    suite.forEach(
        theCase -> {
          if (sound.test(theCase) && chosen.test(theCase)) {
            fuzz(suite.file(), theCase, subject, examples, triage);
          }
        });

    if (runs > runsBefore && telling == tellingBefore) {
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
      Predicate<Example> sound,
      GuardedSubject subject,
      ObservedValues examples,
      SymptomDetector triage) {
    String exception = theCase.expectation().exception();
    if (exception == null) {
      examples.add(VariedInput.stateOf(theCase.query()));
    } else if (sound.test(theCase)
        && new VariedInput(lab, subject, theCase.query(), examples, false).original().reply()
            instanceof Outcome.Threw threw
        && StackTraces.isA(threw.thrown(), exception)) {
      triage.expect(threw.thrown());
    }
  }

  private void fuzz(
      Path file,
      Example theCase,
      GuardedSubject subject,
      ObservedValues examples,
      SymptomDetector triage) {
    if (lab.isWornOut()) {
      return;
    }

    boolean allNulls = settings.allNulls() || subject.schema().abstains();
    var specimen = new VariedInput(lab, subject, theCase.query(), examples, allNulls);
    VariantRun original = specimen.original();
    if (original.reply() instanceof Outcome.Threw threw
        && theCase.expectation().exception() == null) {
      throw new VariantException(
          "on a second copy of the project, \""
              + theCase.name()
              + "\" itself threw "
              + StackTraces.describe(threw.thrown()));
    }
    var campaign = new CaseFuzzer(lab, specimen, triage, settings.perCase());
    for (CaseFuzzer.Sighting sighting : campaign.run(specimen.random(theCase.name()))) {
      findings.add(file, theCase, specimen, campaign, sighting);
    }
    reached.or(campaign.reached);
    runs += campaign.runs;
    bound += campaign.bound;
    refused += campaign.refused;
    telling += campaign.telling;
    progress.accept(runs);
  }

  /** Notes why something could not be fuzzed, which fails the run. */
  public void failed(String why) {
    errors.add(why);
  }

  public FuzzResult result() {
    BitSet missed = lab.sites().branchesBeside(reached);
    int branches = missed.cardinality();
    missed.andNot(reached);
    var allErrors = new ArrayList<>(errors);
    if (runs >= ENOUGH_TO_TELL && telling == 0) {
      allErrors.add("Fuzzing tested nothing: no varied input was answered");
    }
    var allNotes = new ArrayList<>(notes);
    lab.sites()
        .tooLarge()
        .forEach(
            type ->
                allNotes.add(
                    type + " is too large for all probes, so its branches are not counted"));
    if (lab.isWornOut()) {
      allErrors.add(
          "Fuzzing was cut short, as too many variants timed out or ended the JVM; solvi.ranges can keep it from such values");
    }
    return new FuzzResult(
        lab.variation().seed(),
        settings.perCase(),
        runs,
        bound,
        refused,
        findings.where(inAPart -> !inAPart || settings.strict()),
        findings.where(inAPart -> inAPart && !settings.strict()),
        branches,
        branches - missed.cardinality(),
        missed.stream()
            .mapToObj(lab.sites()::get)
            .sorted(comparing(ProbeSite::source).thenComparingInt(ProbeSite::line))
            .map(lab::lineOf)
            .distinct()
            .toList(),
        allErrors,
        allNotes);
  }
}
