package dev.solvi.engine.internal.fuzz;

import static java.util.Comparator.comparing;

import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.casefile.CaseFileException;
import dev.solvi.engine.internal.casefile.Suite;
import dev.solvi.engine.internal.lab.Lab;
import dev.solvi.engine.internal.lab.LabException;
import dev.solvi.engine.internal.lab.Specimen;
import dev.solvi.engine.internal.lab.Trial;
import dev.solvi.engine.internal.probe.Site;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.report.FuzzResult;
import dev.solvi.engine.internal.subject.Reply;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.Thrown;
import dev.solvi.engine.internal.vary.Examples;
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

  private final Lab lab;
  private final Search.Fuzzing settings;
  private final LongConsumer progress;
  private final Findings findings = new Findings();
  private final BitSet reached = new BitSet();
  private final List<String> errors = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private long runs;
  private long bound;
  private long refused;
  private long telling;

  /** The progress is told how many inputs have been run. */
  public Fuzzer(Lab lab, Search.Fuzzing settings, LongConsumer progress) {
    this.lab = lab;
    this.settings = settings;
    this.progress = progress;
  }

  /**
   * Fuzzes the chosen cases of a file. All of its cases show what is plausible.
   *
   * @param sound the cases that can be run without harm
   * @throws LabException if the subject cannot be set up
   */
  public void fuzz(Suite suite, Predicate<Case> sound, Predicate<Case> chosen, String shownAs)
      throws CaseFileException {
    long runsBefore = runs;
    long tellingBefore = telling;
    Subject subject = lab.load(suite.spec());
    var examples = new Examples();
    var triage = new Triage(lab::owns, suite.header().rejects());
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
  public void fuzz(Case theCase, Subject subject, Predicate<String> isOwn) {
    var examples = new Examples();
    examples.add(Specimen.stateOf(theCase.query()));
    fuzz(Path.of(""), theCase, subject, examples, new Triage(isOwn, List.of()));
  }

  /**
   * A case that expects an exception may leave out what no real input would, so it sets no example.
   */
  private void learn(
      Case theCase, Predicate<Case> sound, Subject subject, Examples examples, Triage triage) {
    String exception = theCase.expectation().exception();
    if (exception == null) {
      examples.add(Specimen.stateOf(theCase.query()));
    } else if (sound.test(theCase)
        && new Specimen(lab, subject, theCase.query(), examples, false).original().reply()
            instanceof Reply.Threw threw
        && Thrown.isA(threw.exception(), exception)) {
      triage.expect(threw.exception());
    }
  }

  private void fuzz(Path file, Case theCase, Subject subject, Examples examples, Triage triage) {
    if (lab.isWornOut()) {
      return;
    }
    // A catalog is meant to abstain on whatever is missing.
    boolean allNulls = settings.allNulls() || subject.system().isPresent();
    var specimen = new Specimen(lab, subject, theCase.query(), examples, allNulls);
    Trial original = specimen.original();
    if (original.reply() instanceof Reply.Threw threw
        && theCase.expectation().exception() == null) {
      throw new LabException(
          "on a second copy of the project, \""
              + theCase.name()
              + "\" itself threw "
              + Thrown.describe(threw.exception()));
    }
    var campaign = new Campaign(lab, specimen, triage, settings.perCase());
    for (Campaign.Sighting sighting : campaign.run(specimen.random(theCase.name()))) {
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
            .sorted(comparing(Site::source).thenComparingInt(Site::line))
            .map(lab::lineOf)
            .distinct()
            .toList(),
        allErrors,
        allNotes);
  }
}
