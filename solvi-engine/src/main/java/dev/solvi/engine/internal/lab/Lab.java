package dev.solvi.engine.internal.lab;

import dev.solvi.engine.internal.casefile.NameFilter;
import dev.solvi.engine.internal.probe.Footprint;
import dev.solvi.engine.internal.probe.Isolation;
import dev.solvi.engine.internal.probe.ProbedBuild;
import dev.solvi.engine.internal.probe.Site;
import dev.solvi.engine.internal.probe.Sites;
import dev.solvi.engine.internal.probe.Watch;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.report.SourceLine;
import dev.solvi.engine.internal.subject.Query;
import dev.solvi.engine.internal.subject.Reply;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.engine.internal.vary.Limits;
import dev.solvi.internal.bind.BindException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The probed copy of a module, and what all searches of one run share. Confined to one thread. */
public final class Lab {
  /** After this many variants have each cost a time-out or a JVM, no search goes on. */
  private static final int MAX_CASUALTIES = 8;

  /** What some work gave, unless it was halted, and what the watch saw of it. */
  public record Watched<T>(@Nullable T result, Footprint footprint) {}

  private ProbedBuild loader;
  private final List<String> added;
  private final Sites sites;
  private final Subjects subjects;
  private final Watch watch;
  private final Sources sources;
  private final Search.Variation variation;
  private final Limits limits;
  private final Attendant attendant;
  private int casualties;

  /**
   * Prepares the copy; classes are loaded when a subject needs them.
   *
   * @param timeout for one decision; zero for none
   */
  public Lab(
      Layout layout,
      ClassLoader parent,
      Search search,
      Limits limits,
      Duration timeout,
      Attendant attendant)
      throws IOException {
    this(layout, parent, search, limits, timeout, attendant, name -> false);
  }

  /** The same, with further classes that are guarded but appear in no path. */
  public Lab(
      Layout layout,
      ClassLoader parent,
      Search search,
      Limits limits,
      Duration timeout,
      Attendant attendant,
      Predicate<String> unseen)
      throws IOException {
    Search.Scope scope = search.scope();
    var build =
        new ProbedBuild(
            parent,
            Stream.concat(layout.classes().stream(), scope.modules().stream()).toList(),
            scope.added().isEmpty() ? List.of() : classPath(),
            classes(scope.added()),
            classes(scope.leftOut()).or(unseen));
    this.loader = build;
    this.added = scope.added();

    this.sites = build.sites();
    this.subjects = new Subjects(build, layout);
    // Just ahead of the watchdog, which can only end the whole JVM.
    this.watch = new Watch(sites, timeout.multipliedBy(8).dividedBy(10));
    this.sources = new Sources(layout, scope);
    this.variation = search.variation();
    this.limits = limits;
    this.attendant = attendant;
  }

  /** Returns this JVM's class path. */
  public static List<Path> classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(Path::of)
        .toList();
  }

  /** Returns the names of classes to follow that match nothing on the class path. */
  public List<String> idleIncludes() {
    return added.stream().filter(glob -> !loader.borrows(classes(List.of(glob)))).toList();
  }

  /** A name stands for its nested classes too, and a package for all below it. */
  private static Predicate<String> classes(List<String> globs) {
    return globs.stream()
        .flatMap(glob -> Stream.of(glob, glob + ".*"))
        .map(glob -> NameFilter.of(glob.replace('$', '.')))
        .<Predicate<String>>map(filter -> name -> filter.test(name.replace('$', '.')))
        .reduce(name -> false, Predicate::or);
  }

  /**
   * Sets up the copy of a subject.
   *
   * @throws LabException if that fails
   */
  public Subject load(SubjectSpec spec) {
    String obituary = attendant.enter(Death.LOADING);
    try {
      if (obituary != null) {
        throw new LabException("setting up a second copy of the subject " + obituary);
      }
      return Isolation.run(loader, () -> subjects.load(spec));
    } catch (SubjectException e) {
      throw new LabException("a second copy of the subject cannot be set up: " + e.getMessage());
    } finally {
      attendant.enter(Death.IDLE);
    }
  }

  /**
   * Makes one decision under the watch.
   *
   * @param id the same for this decision in every JVM
   */
  Trial run(Subject subject, Query query, int id, Watch.Detail detail, long maxSteps) {
    Watched<Reply> run = watched(id, detail, maxSteps, () -> ask(subject, query));
    return new Trial(run.result(), run.footprint());
  }

  /**
   * Has the watch follow any work on the copy.
   *
   * @param id the same for this work in every JVM
   */
  public <T> Watched<T> watched(int id, Watch.Detail detail, long maxSteps, Supplier<T> work) {
    String obituary = attendant.enter(id);
    Watched<T> run =
        obituary != null
            ? new Watched<T>(null, Footprint.of(Footprint.Halt.of(obituary, attendant.overran(id))))
            : Isolation.run(
                loader,
                () -> {
                  watch.start(detail, maxSteps);
                  T result = work.get();
                  Footprint footprint = watch.finish();
                  return new Watched<T>(footprint.halt() == null ? result : null, footprint);
                });
    attendant.enter(Death.IDLE);
    Footprint.Halt halt = run.footprint().halt();
    casualties += halt != null && halt.costly() ? 1 : 0;
    return run;
  }

  /** Returns the copy that work is run on. Subjects stay with the first one. */
  public ProbedBuild copy() {
    return loader;
  }

  /** Goes on with a new copy, in which some classes are replaced; they go by their files' names. */
  public void renew(Map<String, byte[]> replaced) {
    loader = loader.afresh(replaced);
  }

  private static Reply ask(Subject subject, Query query) {
    try {
      return subject.ask(query);
    } catch (SubjectException e) {
      return e.getCause() == null
          ? new Reply.Refused(new BindException(e.getMessage()))
          : new Reply.Threw(e.getCause());
    } catch (RuntimeException | Error e) {
      return new Reply.Threw(e);
    }
  }

  /** Whether too many variants have timed out or ended the JVM for any search to go on. */
  public boolean isWornOut() {
    return casualties >= MAX_CASUALTIES;
  }

  /** Whether a class is among those that are followed. */
  public boolean owns(String className) {
    return loader.owns(className);
  }

  public Sites sites() {
    return sites;
  }

  /** Returns a site's line of source. */
  public SourceLine lineOf(Site site) {
    return sources.at(site.source(), site.line());
  }

  public Search.Variation variation() {
    return variation;
  }

  public Limits limits() {
    return limits;
  }
}
