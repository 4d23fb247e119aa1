package dev.solvi.maven;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Search;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** The parameters and the work of running a module's case files. */
public abstract class CasesMojo extends SearchMojo {
  /**
   * Case files and corpora, or folders to search for cases.json, *.cases.json, the same with .csv,
   * and *.corpus.json. By default src/test and src/main. On the command line, separate them by
   * commas; they are relative to where Maven was started.
   */
  @Parameter(property = "solvi.cases")
  private @Nullable List<String> cases;

  /**
   * Runs only the cases, and the corpus files, whose names match this glob, in which * is any text
   * and ? any character.
   */
  @Parameter(property = "solvi.filter")
  private @Nullable String filter;

  /**
   * Saves the decisions here: a path, a JDBC URL, or true for the system's own store. Never the
   * baseline.
   */
  @Parameter(property = "solvi.store")
  private @Nullable String store;

  /** Skips the goal. */
  @Parameter(property = "solvi.skip", defaultValue = "false")
  private boolean skip;

  /** Skips the goal, together with Surefire's tests. */
  @Parameter(property = "skipTests", defaultValue = "false")
  private boolean skipTests;

  /**
   * Reports failures without failing the build. A JVM that died or an unreadable baseline fails it
   * all the same.
   */
  @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
  private boolean testFailureIgnore;

  CasesMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  /** Whether a flag skips checks. A goal that writes ignores those meant for tests. */
  final boolean isSkipped(Settings settings, boolean checks) {
    boolean skipped =
        settings.flag("solvi.skip", skip)
            || (checks
                && (settings.flag("skipTests", skipTests) || settings.flag("maven.test.skip")));
    if (skipped) {
      getLog().info("solvi is skipped.");
    }
    return skipped;
  }

  final CaseSearch search(Settings settings) {
    return new CaseSearch(session, project, settings, cases, getLog());
  }

  /** Returns the absolute path or URL of the store, {@link Request#OWN_STORE}, or null. */
  final @Nullable String store(Settings settings) {
    String value = settings.text("store", store);
    return value == null || value.equals("false")
        ? null
        : value.equals(Request.OWN_STORE) ? value : settings.location("store", value);
  }

  /** Runs the case files, or with {@code correct}, first makes them expect what the code gives. */
  final Outcome runCases(Settings settings, Layout layout, boolean correct)
      throws IOException, MojoFailureException {
    Reports.deleteOld(project, layout, "test");
    Reports.deleteOld(project, layout, "explain");
    String saveIn = correct ? null : store(settings);
    Stores.requireApart(saveIn, Stores.typedBaseline(settings));
    Request.Test test =
        cases(settings, layout, saveIn, correct ? Search.NONE : searchOfAGate(settings));
    return test.isEmpty()
        ? noCases(settings, layout)
        : fork(settings, layout, correct ? new Request.AcceptCases(test) : test, "test.log");
  }

  /** Returns the request for the module's case files, of which there may be none. */
  final Request.Test cases(
      Settings settings, Layout layout, @Nullable String saveIn, Search variation)
      throws IOException, MojoFailureException {
    CaseSearch search = search(settings);
    List<Path> files = search.files();
    if (!files.isEmpty()) {
      search.warnOfNearMisses(layout);
    }
    return new Request.Test(
        files,
        settings.text("filter", filter),
        subject(settings),
        Again.test(session, project, execution),
        saveIn,
        variation,
        search.corpora());
  }

  final Outcome noCases(Settings settings, Layout layout) throws IOException, MojoFailureException {
    return new Outcome(Outcome.Verdict.NOTHING, search(settings).whyNone(layout), List.of());
  }

  /** Shows an outcome's summary. */
  final Outcome show(Outcome outcome, Layout layout, String verb) {
    switch (outcome.verdict()) {
      case PASSED -> getLog().info(outcome.summary());
      case NOTHING, UNMATCHED ->
          getLog().info("Nothing to " + verb + " in " + layout.name() + ": " + outcome.summary());
      case FAILED, BROKEN -> getLog().error(outcome.summary());
    }
    return outcome;
  }

  /** Fails the build if an outcome says so. */
  final void enforce(Settings settings, Outcome... outcomes) throws MojoFailureException {
    boolean ignored = settings.flag("maven.test.failure.ignore", testFailureIgnore);
    String failures =
        Stream.of(outcomes)
            .filter(
                outcome ->
                    outcome.verdict() == Outcome.Verdict.BROKEN
                        || (outcome.verdict() == Outcome.Verdict.FAILED && !ignored))
            .map(Outcome::summary)
            .collect(joining(". "));
    if (!failures.isEmpty()) {
      throw new MojoFailureException(failures);
    }
  }
}
