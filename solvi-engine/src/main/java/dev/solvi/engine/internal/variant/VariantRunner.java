package dev.solvi.engine.internal.variant;

import dev.solvi.engine.internal.coverage.CoverageClassLoader;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.ProbeSite;
import dev.solvi.engine.internal.coverage.ProbeSites;
import dev.solvi.engine.internal.coverage.RuleProbes;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.live.LiveGuard;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.SourceExcerpt;
import dev.solvi.engine.internal.report.SourceFiles;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.run.UserCodeScope;
import dev.solvi.engine.internal.source.casefile.CaseNameGlob;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.internal.bind.BindException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The probed copy of a module, and what all searches of one run share. Confined to one thread. */
public final class VariantRunner {
  /** After this many variants have each cost a time-out or a JVM, no search goes on. */
  private static final int MAX_COSTLY_RUNS = 8;

  /** What some work gave, unless it was halted, and the code that it covered. */
  public record Monitored<T>(@Nullable T result, RunCoverage coverage) {}

  private CoverageClassLoader loader;
  private final List<String> added;
  private final ProbeSites sites;
  private final RuleProbes rules;
  private final SubjectLoader subjects;
  private final ProjectSubclasses subclasses;
  private final CoverageMonitor monitor;
  private final SourceFiles sources;
  private final SearchSettings.Variation variation;
  private final SlotLimits limits;
  private final CrashGuard crashGuard;
  private final StoppedVariants stopped = new StoppedVariants();
  private int costlyRuns;

  /**
   * Prepares the copy; classes are loaded when a subject needs them.
   *
   * @param unseen the classes that are guarded but appear in no path
   */
  public VariantRunner(
      GoalContext context, SearchSettings search, SlotLimits limits, Predicate<String> unseen)
      throws IOException {
    ModuleLayout layout = context.layout();
    SearchSettings.Scope scope = search.scope();
    var build =
        new CoverageClassLoader(
            context.loader(),
            Stream.concat(layout.classes().stream(), scope.modules().stream()).toList(),
            scope.added().isEmpty() ? List.of() : classPath(),
            classes(scope.added()),
            classes(scope.leftOut()).or(unseen));
    this.loader = build;
    this.added = scope.added();

    this.sites = build.sites();
    this.rules = new RuleProbes(sites);
    this.subjects = new SubjectLoader(build, layout);
    this.subclasses = ProjectSubclasses.in(build, layout, scope.modules());
    // Just ahead of the watchdog, which can only end the whole JVM.
    this.monitor = new CoverageMonitor(sites, context.timeout().multipliedBy(8).dividedBy(10));
    this.sources = new SourceFiles(layout, scope);
    this.variation = search.variation();
    this.limits = limits;
    this.crashGuard = context.crashGuards().forVariants();
  }

  ProjectSubclasses subclasses() {
    return subclasses;
  }

  /** Returns this JVM's class path. */
  public static List<Path> classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(Path::of)
        .toList();
  }

  /** Returns the names of classes to follow that match nothing on the class path. */
  public List<String> idleIncludes() {
    return added.stream().filter(glob -> !loader.addsLibraryClass(classes(List.of(glob)))).toList();
  }

  /** A name stands for its nested classes too, and a package for all below it. */
  private static Predicate<String> classes(List<String> globs) {
    return globs.stream()
        .flatMap(glob -> Stream.of(glob, glob + ".*"))
        .map(glob -> CaseNameGlob.of(glob.replace('$', '.')))
        .<Predicate<String>>map(filter -> name -> filter.test(name.replace('$', '.')))
        .reduce(name -> false, Predicate::or);
  }

  /**
   * Sets up the copy of a subject.
   *
   * @throws VariantException if that fails
   */
  public GuardedSubject load(SubjectSpec spec) {
    String crashCause = crashGuard.enter(CrashGuard.LOADING);
    try {
      if (crashCause != null) {
        throw new VariantException("setting up a second copy of the subject " + crashCause);
      }
      return subjects.load(spec);
    } catch (SubjectException e) {
      throw new VariantException(
          "a second copy of the subject cannot be set up: " + e.getMessage());
    } finally {
      crashGuard.enter(CrashGuard.IDLE);
    }
  }

  /**
   * Makes one monitored decision.
   *
   * @param id the same for this decision in every JVM
   */
  VariantRun run(
      GuardedSubject subject, Query query, int id, CoverageMonitor.Detail detail, long maxSteps) {
    Monitored<Outcome> run = monitored(id, detail, maxSteps, () -> decide(subject, query));
    return new VariantRun(run.result(), run.coverage());
  }

  /** Makes one decision outside any search. Returns null if it had to be halted. */
  public @Nullable Outcome outcomeOf(GuardedSubject subject, Query query) {
    int id = (query.state() + " " + query.clock()).hashCode() & Integer.MAX_VALUE;
    return run(subject, query, id, CoverageMonitor.Detail.BRANCHES, variation.maxSteps()).outcome();
  }

  /**
   * Runs any work on the copy, and records its coverage.
   *
   * @param id the same for this work in every JVM
   */
  public <T> Monitored<T> monitored(
      int id, CoverageMonitor.Detail detail, long maxSteps, Supplier<T> work) {
    String crashCause = crashGuard.enter(id);
    Monitored<T> run =
        crashCause != null
            ? new Monitored<T>(
                null, RunCoverage.of(RunCoverage.Halt.of(crashCause, crashGuard.overran(id))))
            : UserCodeScope.run(loader, () -> keptFromLiveSystems(detail, maxSteps, work));
    crashGuard.enter(CrashGuard.IDLE);
    RunCoverage.Halt halt = run.coverage().halt();
    costlyRuns += halt != null && halt.isExpensiveToRepeat() ? 1 : 0;
    return run;
  }

  private <T> Monitored<T> keptFromLiveSystems(
      CoverageMonitor.Detail detail, long maxSteps, Supplier<T> work) {
    return new LiveGuard()
        .run(
            () -> {
              monitor.start(detail, maxSteps);
              T result = work.get();
              RunCoverage coverage = monitor.finish();
              return new Monitored<T>(coverage.halt() == null ? result : null, coverage);
            },
            effect -> {
              stopped.add(effect);
              var halt =
                  new RunCoverage.Halt(
                      RunCoverage.Halt.Cause.LIVE, effect.what(), effect.location());
              return new Monitored<T>(null, RunCoverage.of(halt));
            });
  }

  /** Returns the variants that were stopped before a live effect. */
  public StoppedVariants stopped() {
    return stopped;
  }

  /** Returns the copy that work is run on. Subjects stay with the first one. */
  public CoverageClassLoader copy() {
    return loader;
  }

  /** Goes on with a new copy, in which some classes are replaced; they go by their files' names. */
  public void renew(Map<String, byte[]> replaced) {
    loader = loader.freshCopy(replaced);
  }

  /** To a search, any error is the variant's own result, and so is a full heap. */
  private Outcome decide(GuardedSubject subject, Query query) {
    try {
      Outcome outcome = subject.decide(query);
      Optional.ofNullable(outcome.rules()).ifPresent(rules::report);
      if (outcome instanceof Outcome.Failed failed
          && failed.reason() != Outcome.Failed.Reason.UNANSWERED) {
        Throwable thrown = failed.thrown();
        return thrown == null
            ? new Outcome.Refused(new BindException(failed.problem()))
            : new Outcome.Threw(thrown);
      }
      return outcome;
    } catch (OutOfMemoryError e) {
      return new Outcome.Threw(e);
    }
  }

  /** Whether too many variants have timed out or ended the JVM for any search to go on. */
  public boolean hasGivenUp() {
    return costlyRuns >= MAX_COSTLY_RUNS;
  }

  /** Whether a class is among those that are followed. */
  public boolean owns(String className) {
    return loader.owns(className);
  }

  public ProbeSites sites() {
    return sites;
  }

  /** Returns a site's line of source. */
  public SourceExcerpt lineOf(ProbeSite site) {
    return rules
        .at(site)
        .map(rule -> new SourceExcerpt(rule.file(), rule.line(), rule.text()))
        .orElseGet(() -> sources.at(site.source(), site.line()));
  }

  public SearchSettings.Variation variation() {
    return variation;
  }

  /** Returns the randomness for a search, which depends on the seed and the name alone. */
  public static RandomGenerator random(SearchSettings.Variation variation, String name) {
    return new SplittableRandom(
        new SplittableRandom(variation.seed()).nextLong() + name.hashCode());
  }

  public SlotLimits limits() {
    return limits;
  }
}
