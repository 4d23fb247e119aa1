package dev.solvi.engine.internal.lab;

import dev.solvi.engine.internal.casefile.NameFilter;
import dev.solvi.engine.internal.probe.Footprint;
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
import dev.solvi.internal.store.Muting;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The probed copy of a module, and what all searches of one run share. Confined to one thread. */
public final class Lab {
  /** After this many variants have each cost a time-out or a JVM, no search goes on. */
  private static final int MAX_CASUALTIES = 8;

  private final ClassLoader loader;
  private final Predicate<String> owns;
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
    Search.Scope scope = search.scope();
    var build =
        new ProbedBuild(
            parent,
            Stream.concat(layout.classes().stream(), scope.modules().stream()).toList(),
            scope.added().isEmpty() ? List.of() : classPath(),
            classes(scope.added()),
            classes(scope.leftOut()));
    this.loader = build;
    this.owns = build::owns;
    this.sites = build.sites();
    this.subjects = new Subjects(build, layout);
    // Just ahead of the watchdog, which can only end the whole JVM.
    this.watch = new Watch(sites, timeout.multipliedBy(8).dividedBy(10));
    this.sources =
        new Sources(Stream.concat(layout.roots().stream(), scope.sources().stream()).toList());
    this.variation = search.variation();
    this.limits = limits;
    this.attendant = attendant;
  }

  private static List<Path> classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(Path::of)
        .toList();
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
      return isolated(() -> subjects.load(spec));
    } catch (SubjectException e) {
      throw new LabException("a second copy of the subject cannot be set up: " + e.getMessage());
    } finally {
      attendant.enter(Death.IDLE);
    }
  }

  /**
   * Runs the user's code with its stores muted, and lets its frameworks find the copy's classes.
   */
  private <T> T isolated(Supplier<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return Muting.during(true, work);
    } finally {
      thread.setContextClassLoader(before);
      Thread.interrupted(); // a flag that one variant left set must not break the next
    }
  }

  /**
   * Makes one decision under the watch.
   *
   * @param id the same for this decision in every JVM
   */
  Trial run(Subject subject, Query query, int id, Watch.Detail detail, long maxSteps) {
    String obituary = attendant.enter(id);
    Trial trial =
        obituary != null
            ? new Trial(null, Footprint.of(new Footprint.Halt(obituary, "", true)))
            : isolated(
                () -> {
                  watch.start(detail, maxSteps);
                  Reply reply = ask(subject, query);
                  Footprint footprint = watch.finish();
                  return new Trial(footprint.halt() == null ? reply : null, footprint);
                });
    attendant.enter(Death.IDLE);
    casualties += trial.isCasualty() ? 1 : 0;
    return trial;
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
    return owns.test(className);
  }

  public Sites sites() {
    return sites;
  }

  /** Returns a site's line of source. */
  public SourceLine lineOf(Site site) {
    return new SourceLine(site.location(), sources.line(site.source(), site.line()));
  }

  public Search.Variation variation() {
    return variation;
  }

  Limits limits() {
    return limits;
  }
}
