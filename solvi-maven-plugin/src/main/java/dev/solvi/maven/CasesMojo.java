package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** Runs a module's case files and passes their verdict on to the build. */
public abstract class CasesMojo extends ForkingMojo {
  private static final String LOG = "test.log";
  private static final String HAS_RUN = CasesMojo.class.getName();

  /**
   * Case files, or folders to search for cases.json and *.cases.json. By default src/test and
   * src/main. On the command line, separate them by commas; they are relative to where Maven was
   * started.
   */
  @Parameter(property = "solvi.cases")
  private @Nullable List<String> cases;

  /**
   * Runs only the cases whose names match this glob, in which * is any text and ? any character.
   */
  @Parameter(property = "solvi.filter")
  private @Nullable String filter;

  /** Skips the goal. */
  @Parameter(property = "solvi.skip", defaultValue = "false")
  private boolean skip;

  /** Skips the goal, together with Surefire's tests. */
  @Parameter(property = "skipTests", defaultValue = "false")
  private boolean skipTests;

  /** Reports failing cases without failing the build. A JVM that died fails it all the same. */
  @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
  private boolean testFailureIgnore;

  CasesMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  final void run(Settings settings, Layout layout) throws IOException, MojoFailureException {
    var tally = new Tally(session, execution, getLog());
    if (settings.flag("solvi.skip", skip)
        || settings.flag("skipTests", skipTests)
        || settings.flag("maven.test.skip")) {
      getLog().info("Cases are skipped.");
      tally.skipped(project);
      return;
    }
    deleteOldReports(layout);
    var search = new CaseSearch(session, project, settings, cases, getLog());
    List<Path> files = search.files();
    Outcome outcome =
        files.isEmpty()
            ? new Outcome(Outcome.Verdict.NOTHING, search.whyNone(layout), List.of())
            : fork(settings, layout, test(settings, layout, files), LOG);
    switch (outcome.verdict()) {
      case PASSED -> getLog().info(outcome.summary());
      case NOTHING, UNMATCHED ->
          getLog().info("Nothing to check in " + layout.name() + ": " + outcome.summary());
      case FAILED, BROKEN -> getLog().error(outcome.summary());
    }
    tally.add(project, outcome);
    boolean ignored = settings.flag("maven.test.failure.ignore", testFailureIgnore);
    if (outcome.verdict() == Outcome.Verdict.BROKEN
        || (outcome.verdict() == Outcome.Verdict.FAILED && !ignored)) {
      throw new MojoFailureException(outcome.summary());
    }
  }

  private Request.Test test(Settings settings, Layout layout, List<Path> files)
      throws MojoFailureException {
    boolean hasSources =
        project.getCompileSourceRoots().stream().anyMatch(root -> Files.isDirectory(Path.of(root)));
    if (hasSources && layout.classes().stream().noneMatch(Files::isDirectory)) {
      throw new MojoFailureException(
          "nothing has been compiled; run mvn verify, or mvn solvi:test, which compiles first");
    }
    return new Request.Test(
        files,
        settings.text("filter", filter),
        subject(settings),
        Again.command(session, project, execution));
  }

  private void deleteOldReports(Layout layout) throws IOException {
    Files.deleteIfExists(layout.results().resolve("test.json"));
    Files.deleteIfExists(layout.results().resolve(LOG));
    // What an earlier execution of this same build reported is not old.
    boolean first = project.getContextValue(HAS_RUN) == null;
    project.setContextValue(HAS_RUN, true);
    if (first && Files.isDirectory(layout.xmlReports())) {
      try (DirectoryStream<Path> old =
          Files.newDirectoryStream(layout.xmlReports(), Layout.xmlPrefix("test") + "*.xml")) {
        for (Path file : old) {
          Files.delete(file);
        }
      }
    }
  }
}
