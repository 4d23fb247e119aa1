package dev.solvi.engine;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.cases.CaseConsole;
import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseResultSink;
import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.fuzz.FuzzReport;
import dev.solvi.engine.internal.fuzz.FuzzResult;
import dev.solvi.engine.internal.live.LiveSession;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.report.RerunAdvice;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.worker.CaseSession;
import dev.solvi.engine.internal.worker.LateEffects;
import dev.solvi.engine.internal.worker.LocalRun;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs case files and corpora against the classes of the thread's context class loader. Immutable.
 *
 * <pre>{@code
 * CaseRun run = Cases.in(Path.of("src/test/resources")).filter("thin file*").run();
 * assertTrue(run.ok(), run::toString);
 * }</pre>
 *
 * <p>Unlike the Maven goals, it forks no JVM and writes no report: a case that hangs or exits takes
 * the caller with it, and the time zone and locale are the caller's.
 */
public final class Cases {
  private final List<Path> paths;
  private final @Nullable String filter;
  private final @Nullable SubjectName subject;

  private final SearchSettings search;
  private final List<String> showValues;
  private final boolean allowLive;

  private Cases(
      List<Path> paths,
      @Nullable String filter,
      @Nullable SubjectName subject,
      SearchSettings search,
      List<String> showValues,
      boolean allowLive) {
    this.allowLive = allowLive;
    this.search = search;
    this.showValues = showValues;
    this.paths = paths;
    this.filter = filter;
    this.subject = subject;
  }

  /**
   * Takes the given files, and each {@code cases.json}, {@code *.cases.json}, the same with {@code
   * .csv}, and {@code *.corpus.json} below the folders.
   */
  public static Cases in(Path... paths) {
    return new Cases(List.of(paths), null, null, SearchSettings.NONE, List.of(), false);
  }

  /** Runs only the cases whose names match the glob. */
  public Cases filter(String glob) {
    return new Cases(paths, requireNonNull(glob, "glob"), subject, search, showValues, allowLive);
  }

  /** Sets a {@code @Catalog} class as the subject of files that name none. */
  public Cases task(Class<?> catalog) {
    return subject(SubjectName.Kind.TASK, catalog.getName());
  }

  /** Sets the system that a static method builds as the subject of files that name none. */
  public Cases system(Class<?> owner, String factory) {
    return subject(SubjectName.Kind.SYSTEM, owner.getName() + "#" + factory);
  }

  /** Sets a method as the subject of files that name none. */
  public Cases method(Class<?> owner, String name) {
    return subject(SubjectName.Kind.METHOD, owner.getName() + "#" + name);
  }

  private Cases subject(SubjectName.Kind kind, String reference) {
    return new Cases(
        paths, filter, new SubjectName(kind, reference), search, showValues, allowLive);
  }

  /** Also runs so many mutated inputs for each case, on a second copy of the project's classes. */
  public Cases fuzz(int count, long seed) {
    return new Cases(
        paths,
        filter,
        subject,
        Fuzz.searchWith(seed)
            .with(new SearchSettings.Fuzzing(Fuzz.requireCount(count), false, false)),
        showValues,
        allowLive);
  }

  /** Reports the cases of a blind review like any others, although they hold production data. */
  public Cases showValues() {
    return new Cases(paths, filter, subject, search, List.of("true"), allowLive);
  }

  /**
   * Lets fuzzed inputs and the rows of corpora use sockets, processes and databases that are not in
   * memory, as the system property {@code solvi.allowLive} does.
   */
  public Cases allowLive() {
    return new Cases(paths, filter, subject, search, showValues, true);
  }

  /**
   * Runs the cases. A fault in a file or a case is part of the result.
   *
   * @throws UncheckedIOException if a folder cannot be searched
   */
  public CaseRun run() {
    ClassLoader loader = LocalRun.loader();
    try (var live = LiveSession.open(allowLive)) {
      List<Path> found = CaseFiles.find(paths, CaseFileScanner.extensions());
      LocalRun local =
          LocalRun.of(
              Path.of("").toAbsolutePath(),
              loader,
              LocalRun.classFolders(loader),
              Commands.NEUTRAL,
              new Request.Test(
                  found, filter, subject, null, search, CaseFiles.corpora(paths), showValues));
      ModuleLayout layout = local.context().layout();

      var console = new CaseConsole(layout, RerunAdvice.NONE);
      var files = new ArrayList<CaseRun.File>();
      CaseResultSink reports = CaseResultSink.all(console, CaseRun.collector(layout, files));
      var session =
          new CaseSession(local.context(), local.test(), CaseListener.NONE, it -> false, reports);
      session.runFiles();
      GoalResult checked = session.checkCorpora().addTo(console.result(filter));
      FuzzResult fuzz = session.fuzz();
      return new CaseRun(
          files,
          fuzz.findings().stream().map(Fuzz.Finding::new).toList(),
          local.test().isEmpty()
              ? GoalResult.broken("there is no case file in " + paths)
              : LateEffects.addTo(
                  session.withWarnings(
                      new FuzzReport(layout, RerunAdvice.NONE, fuzz).addTo(checked)),
                  live));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
