package dev.solvi.engine.internal.variant;

import dev.solvi.engine.internal.coverage.CoverageClassLoader;
import dev.solvi.engine.internal.coverage.ProbeSite;
import dev.solvi.engine.internal.coverage.ProbeSites;
import dev.solvi.engine.internal.coverage.RuleProbes;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.SourceExcerpt;
import dev.solvi.engine.internal.report.SourceFiles;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.source.casefile.CaseNameGlob;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The copy of a module that has probes, with its subjects and the source of each probe's site. */
public final class ProbedCopy {
  private CoverageClassLoader loader;
  private final List<String> added;
  private final ProbeSites sites;
  private final RuleProbes rules;
  private final SubjectLoader subjects;
  private final ProjectSubclasses subclasses;
  private final SourceFiles sources;
  private final CrashGuard crashGuard;

  ProbedCopy(GoalContext context, SearchSettings.Scope scope, Predicate<String> unseen)
      throws IOException {
    ModuleLayout layout = context.layout();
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
    this.sources = new SourceFiles(layout, scope);
    this.crashGuard = context.crashGuards().forVariants();
  }

  public ProjectSubclasses subclasses() {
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
    return load(subjects, spec);
  }

  /** Does the same in another copy, which has the sites of {@link #loader}. */
  public GuardedSubject load(SubjectLoader build, SubjectSpec spec) {
    String crashCause = crashGuard.enter(CrashGuard.LOADING);
    try {
      if (crashCause != null) {
        throw new VariantException("setting up a second copy of the subject " + crashCause);
      }
      return build.load(spec);
    } catch (SubjectException e) {
      throw new VariantException(
          "a second copy of the subject cannot be set up: " + e.getMessage());
    } finally {
      crashGuard.enter(CrashGuard.IDLE);
    }
  }

  /** Returns the loader that work is run on. Subjects stay with the first one. */
  public CoverageClassLoader loader() {
    return loader;
  }

  /** Goes on with a new copy, in which some classes are replaced; they go by their files' names. */
  public void renew(Map<String, byte[]> replaced) {
    loader = loader.freshCopy(replaced);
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

  /** Has the rules that a decision matched count as branches of the running work. */
  void reportRulesOf(Outcome outcome) {
    Optional.ofNullable(outcome.rules()).ifPresent(rules::report);
  }
}
