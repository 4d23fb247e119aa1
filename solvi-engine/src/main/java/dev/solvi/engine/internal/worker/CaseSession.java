package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.CaseFileRunner;
import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.cases.CaseResultSink;
import dev.solvi.engine.internal.cases.FileResult;
import dev.solvi.engine.internal.corpus.CorpusChecker;
import dev.solvi.engine.internal.corpus.CorpusReport;
import dev.solvi.engine.internal.corpus.CorpusResult;
import dev.solvi.engine.internal.explain.CaseExplainer;
import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.fuzz.FuzzResult;
import dev.solvi.engine.internal.fuzz.Fuzzer;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.SuiteTestStatus;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.source.casefile.CaseFileWithSubject;
import dev.solvi.engine.internal.source.casefile.CaseNameGlob;
import dev.solvi.engine.internal.variant.VariantException;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.SlotLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One run of case files, with the features that build on it: the first few cases are explained on
 * their way to the reports, and corpora and fuzzing follow. Nothing is loaded unless it is needed.
 */
public final class CaseSession {
  private final GoalContext context;
  private final Request.Test test;
  private final SearchSettings search;
  private final SlotLimits limits;
  private final MisspeltSearchInputs inputs = new MisspeltSearchInputs();
  private final ReviewedCaseShield shield;
  private final CaseTimeAdvice timeAdvice;
  private final CaseFileRunner cases;
  private final Predicate<CaseResult> toExplain;
  private final CaseResultSink reports;
  private final List<Explanation> explanations = new ArrayList<>();

  /** For each file that had a case run, its cases that ended in an error or are hidden. */
  private final Map<Path, BitSet> notToFuzz = new LinkedHashMap<>();

  private @Nullable VariantRunner variants;
  private int unexplained;
  private boolean explainedAReviewedCase;

  /** Throws {@link SlotLimits.BadRange} if a range is badly written. */
  public CaseSession(
      GoalContext context,
      Request.Test test,
      CaseListener listener,
      Predicate<CaseResult> toExplain,
      CaseResultSink reports) {
    this.context = context;
    this.test = test;
    this.search = test.search();
    this.limits = new SlotLimits(search.variation().frozen(), search.variation().ranges());
    this.timeAdvice = new CaseTimeAdvice(listener, this::variants, file -> suite(file).spec());
    this.shield = new ReviewedCaseShield(timeAdvice, test, context.commands());
    this.cases =
        new CaseFileRunner(
            context.layout(), context.loader(), test.subject(), test.filter(), shield);
    this.toExplain = toExplain;
    this.reports = reports;
  }

  /** Runs all case files. */
  public void runFiles() throws IOException {
    for (int i = 0; i < test.files().size(); i++) {
      run(test.files().get(i), index -> true, context.crashGuards().forFile(i));
    }
  }

  /** Runs all case files, and takes from the journal the results that earlier forks left in it. */
  void runFiles(ResultJournal journal) throws IOException {
    for (int i = 0; i < test.files().size(); i++) {
      Path file = test.files().get(i);
      CrashGuard guard = context.crashGuards().forFile(i);
      shield.start(file);
      reports.start(file);
      reports.end(
          journal.resume(
              result -> add(file, result),
              (wanted, sink) -> {
                context.crashGuards().resumeAfter(journal.cases());
                return cases.run(file, wanted, guard, sink);
              }));
    }
  }

  /** Runs some cases of a file, chosen by their indexes. */
  public FileResult run(Path file, IntPredicate wanted, CrashGuard guard) throws IOException {
    shield.start(file);
    reports.start(file);
    FileResult end = cases.run(file, wanted, guard, result -> add(file, result));
    reports.end(end);
    return end;
  }

  private void add(Path file, CaseResult asRun) throws IOException {
    boolean hidden = shield.hides(asRun.name());
    CaseResult result = timeAdvice.advised(file, asRun, hidden);
    if (search.fuzzing().perCase() > 0) {
      boolean spared = hidden || result.status() == SuiteTestStatus.ERROR;
      notToFuzz.computeIfAbsent(file, unused -> new BitSet()).set(result.index(), spared);
    }
    if (hidden) {
      reports.add(shield.withoutValues(result));
    } else if (!toExplain.test(result) || result.isUndecided()) {
      reports.add(result);
    } else if (explanations.size() >= search.explaining().count()) {
      unexplained++;
      reports.add(result);
    } else {
      Explanation explanation = explain(file, result);
      explanations.add(explanation);
      explainedAReviewedCase |= shield.isReviewed(result.name());
      reports.add(result.with(explanation));
    }
  }

  private Explanation explain(Path file, CaseResult result) throws IOException {
    var place = new Explanation.Place(context.layout().onConsole(file), result.line());
    context.crashGuards().forVariants().enter(CrashGuard.IDLE);
    try {
      return new CaseExplainer(variants(), search.explaining(), context.commands())
          .explain(suite(file), result.index(), place, result.ok());
    } catch (CaseFileException e) {
      String outcome = String.join("; ", result.problems());
      return Explanation.impossible(result.name(), place, outcome, String.valueOf(e.getMessage()));
    }
  }

  /** Whether the values of a case of the running file are kept out of reports. */
  public boolean hides(Example theCase) {
    return shield.hides(theCase.name());
  }

  public List<Explanation> explanations() {
    return explanations;
  }

  /** Returns the setting that has let production's values into the explanations, if any has. */
  List<String> shownValues() {
    return explainedAReviewedCase ? test.showValues() : List.of();
  }

  /** Returns how many more were to be explained than the settings allow. */
  int unexplained() {
    return unexplained;
  }

  /** Returns the subjects that are set up so far. */
  public SubjectLoader subjects() {
    return cases.subjects();
  }

  /** Checks the corpora that the filter picks. */
  public CorpusReport checkCorpora() throws IOException {
    var checker = new CorpusChecker(context.layout(), subjects(), test.subject());
    var results = new ArrayList<CorpusResult>();
    for (int i = 0; i < test.corpora().size(); i++) {
      Path file = test.corpora().get(i);
      if (CorpusChecker.matching(test.filter()).test(file)) {
        results.add(checker.check(file, context.crashGuards().forFile(test.files().size() + i)));
      }
    }
    context.crashGuards().forVariants().enter(CrashGuard.IDLE);
    return new CorpusReport(context, results);
  }

  /** Fuzzes the cases that have been run, if the settings ask for it. */
  public FuzzResult fuzz() throws IOException {
    if (notToFuzz.isEmpty()) {
      return FuzzResult.NONE;
    }
    var fuzzer = new Fuzzer(variants(), search.fuzzing(), context.progress());
    Predicate<String> filter = CaseNameGlob.of(test.filter());
    notToFuzz.forEach(
        (file, spared) -> {
          String shownAs = context.layout().onConsole(file);
          try {
            fuzzer.fuzz(suite(file), it -> !spared.get(it.index()), filter, shownAs);
          } catch (VariantException | CaseFileException e) {
            fuzzer.failed(shownAs + " cannot be fuzzed: " + e.getMessage());
          }
        });
    return fuzzer.result();
  }

  /**
   * Returns a result with a warning for each setting that had no effect. A misspelt input fails it.
   */
  public GoalResult withWarnings(GoalResult result) {
    var console = new ConsoleLines();
    var misspelt = new ArrayList<String>();
    if (search.fuzzing().perCase() > 0 && notToFuzz.isEmpty() && !test.corpora().isEmpty()) {
      console.warn(
          "Nothing was fuzzed: fuzzing starts from cases, and not from the rows of a corpus");
    } else if (variants != null) {
      for (String name : limits.unused()) {
        String meant = inputs.meantBy(name);
        String unused = "No input that was varied is called " + name;
        if (meant == null) {
          console.warn(unused + ", or takes such a range; check solvi.frozen and solvi.ranges");
        } else {
          misspelt.add(
              unused + "; in solvi.frozen or solvi.ranges, did you mean \"" + meant + "\"?");
        }
      }
      for (String name : variants.copy().idleIncludes()) {
        console.warn("No library has a class called " + name + "; check solvi.pathIncludes");
      }
    }
    timeWarnings().forEach(console::warn);
    GoalResult warned = console.before(result);
    return misspelt.isEmpty()
        ? warned
        : new ConsoleLines()
            .add(GoalResult.Level.ERROR, misspelt)
            .after(warned, false, Text.printable(misspelt.get(0)) + " " + warned.summary());
  }

  /** Returns a line for each file whose cases have passed without the clock that they need. */
  public List<String> timeWarnings() {
    try {
      return timeAdvice.warnings(context.layout()::onConsole);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private CaseFileWithSubject suite(Path file) throws CaseFileException {
    CaseFileHeader header = CaseFileScanner.of(file).orElseThrow(CaseExplainer::fileHasChanged);
    CaseFileWithSubject suite =
        CaseFileWithSubject.of(
            file, header, context.layout(), context.newSubjects(), test.subject());
    if (!limits.unused().isEmpty()) {
      suite.forEach(inputs::notice);
    }
    return suite;
  }

  private VariantRunner variants() throws IOException {
    if (variants == null) {
      variants = new VariantRunner(context, search, limits, name -> false);
    }
    return variants;
  }
}
