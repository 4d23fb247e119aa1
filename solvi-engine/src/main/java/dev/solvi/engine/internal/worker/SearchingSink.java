package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.cases.FileResult;
import dev.solvi.engine.internal.cases.ResultSink;
import dev.solvi.engine.internal.explain.CaseExplainer;
import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.fuzz.FuzzResult;
import dev.solvi.engine.internal.fuzz.Fuzzer;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.TestStatus;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.source.casefile.CaseSuite;
import dev.solvi.engine.internal.source.casefile.NameFilter;
import dev.solvi.engine.internal.variant.VariantException;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.InputLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds the searches to a run of cases. It stands between the cases and their reports, explains the
 * first few on their way, and fuzzes when all have been run. Nothing is loaded unless it is needed.
 */
public final class SearchingSink implements ResultSink {

  private final GoalContext context;
  private final Request.Test test;
  private final SearchSettings search;
  private final InputLimits limits;
  private final ResultSink reports;
  private final Predicate<CaseResult> wanted;
  private final List<Explanation> explanations = new ArrayList<>();

  /** For each file that had a case run, those of its cases that ended in an error. */
  private final Map<Path, BitSet> errors = new LinkedHashMap<>();

  private @Nullable VariantRunner lab;
  private Path file = Path.of("");
  private int unexplained;

  /**
   * Passes results on to the reports, the first few wanted ones with their explanations.
   *
   * @throws InputLimits.BadRange if a range is badly written
   */
  public SearchingSink(
      GoalContext context, Request.Test test, Predicate<CaseResult> wanted, ResultSink reports) {
    this.context = context;
    this.test = test;
    this.search = test.search();
    this.limits = new InputLimits(search.variation().frozen(), search.variation().ranges());
    this.wanted = wanted;
    this.reports = reports;
  }

  @Override
  public void start(Path next) throws IOException {
    file = next;
    reports.start(next);
  }

  @Override
  public void add(CaseResult result) throws IOException {
    boolean error = result.status() == TestStatus.ERROR;
    if (search.fuzzing().perCase() > 0) {
      errors.computeIfAbsent(file, unused -> new BitSet()).set(result.index(), error);
    }
    // An error without a stack trace is a mistake in the case, or the end of a JVM.
    if (!wanted.test(result) || (error && result.stackTrace().isEmpty())) {
      reports.add(result);
    } else if (explanations.size() >= search.explaining().count()) {
      unexplained++;
      reports.add(result);
    } else {
      explanations.add(explain(result));
      reports.add(result.with(explanations.get(explanations.size() - 1)));
    }
  }

  @Override
  public void end(FileResult result) throws IOException {
    reports.end(result);
  }

  private Explanation explain(CaseResult result) throws IOException {
    String place = context.layout().onConsole(file) + ":" + result.line();
    context.crashGuards().forVariants().enter(CrashGuard.IDLE);
    try {
      return new CaseExplainer(lab(), search.explaining())
          .explain(suite(file), result.index(), place, result.ok());
    } catch (CaseFileException e) {
      return Explanation.impossible(
          result.name(),
          place,
          String.join("; ", result.problems()),
          String.valueOf(e.getMessage()));
    }
  }

  public List<Explanation> explanations() {
    return explanations;
  }

  /** Returns how many more were wanted than the settings allow. */
  int unexplained() {
    return unexplained;
  }

  /** Fuzzes the cases that have been run, if the settings ask for it. */
  public FuzzResult fuzz() throws IOException {
    if (errors.isEmpty()) {
      return FuzzResult.NONE;
    }
    var fuzzer = new Fuzzer(lab(), search.fuzzing(), context.progress());
    Predicate<String> filter = NameFilter.of(test.filter());
    for (Map.Entry<Path, BitSet> run : errors.entrySet()) {
      String shownAs = context.layout().onConsole(run.getKey());
      try {
        fuzzer.fuzz(
            suite(run.getKey()),
            theCase -> !run.getValue().get(theCase.index()),
            theCase -> filter.test(theCase.name()),
            shownAs);
      } catch (VariantException | CaseFileException e) {
        fuzzer.failed(shownAs + " cannot be fuzzed: " + e.getMessage());
      }
    }
    return fuzzer.result();
  }

  /** Returns an outcome with a warning for each setting that had no effect. */
  public GoalResult warned(GoalResult outcome) {
    if (search.fuzzing().perCase() > 0 && errors.isEmpty() && !test.corpora().isEmpty()) {
      return outcome.after(
          new GoalResult.Line(
              GoalResult.Level.WARN,
              "Nothing was fuzzed: fuzzing starts from cases, and not from the rows of a corpus"));
    }
    if (lab == null) {
      return outcome;
    }
    Stream<String> idleLimits =
        limits.unused().stream()
            .map(
                name ->
                    "No input that was varied is called "
                        + name
                        + ", or takes such a range; check solvi.frozen and solvi.ranges");
    Stream<String> idleIncludes =
        lab.idleIncludes().stream()
            .map(name -> "No library has a class called " + name + "; check solvi.pathIncludes");
    return outcome.after(
        Stream.concat(idleLimits, idleIncludes)
            .map(text -> new GoalResult.Line(GoalResult.Level.WARN, Text.printable(text)))
            .toArray(GoalResult.Line[]::new));
  }

  private CaseSuite suite(Path path) throws CaseFileException {
    CaseFileHeader header =
        CaseFileScanner.of(path)
            .orElseThrow(
                () -> new CaseFileException(1, "the file has changed while it was being run"));
    return CaseSuite.of(path, header, context.layout(), context.newSubjects(), test.subject());
  }

  private VariantRunner lab() throws IOException {
    if (lab == null) {
      lab = new VariantRunner(context, search, limits);
    }
    return lab;
  }
}
