package dev.solvi.maven;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Comparator.comparing;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.TestSelection;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/**
 * Shows the nearest passing and failing variants of each failing case and of each JUnit test that
 * failed in Surefire's last run; or of the tests or cases that are named, or of a baseline's
 * changed decisions. It explains and does not gate.
 */
@Mojo(
    name = "explain",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class ExplainMojo extends SearchMojo {
  private static final String TESTS_LOG = "explain-tests.log";
  private static final String NO_FAILURE =
      "No test failed in Surefire's last run; to explain one that passes, name it in solvi.test";
  private static final Tally.Lack LACK =
      Tally.Lack.ofAGate(
          "no module has a case file",
          "For a JUnit test, run mvn test first, or name it: -Dsolvi.test=PriceTest#rounds");

  /**
   * The baseline's decision to explain: its record or line number, or its id. With a baseline on
   * the command line and no decision, the first of each kind of change is explained.
   */
  @Parameter(property = "solvi.decision")
  private @Nullable String decision;

  /**
   * The JUnit tests to explain, separated by commas: PriceTest, PriceTest#rounds, a row such as
   * PriceTest#rounds[2], or PriceTest.java:12. Names may be globs. A test that passes is explained
   * only if its method is named.
   */
  @Parameter(property = "solvi.test")
  private @Nullable String test;

  /**
   * Runs only the cases, and the corpus files, whose names match this glob, in which * is any text
   * and ? any character.
   */
  @Parameter(property = "solvi.filter")
  private @Nullable String filter;

  @Inject
  public ExplainMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new Tally(gathering("explain"), getLog(), LACK);
    if (isSkipped(settings)) {
      tally.skipped(project);
      return;
    }
    var outcomes = new ArrayList<GoalResult>();
    // Two builds in one folder would delete each other's scratch files and mix their reports.
    Path turn = Files.createDirectories(layout.results()).resolve("explain.lock");
    try (FileChannel lock = FileChannel.open(turn, CREATE, WRITE)) {
      if (lock.tryLock() == null) {
        getLog().info("Waiting for another run of solvi:explain in " + layout.name());
        lock.lock();
      }
      Reports.deleteOld(project, layout, "explain");
      Files.deleteIfExists(layout.results().resolve(TESTS_LOG));
      explain(settings, layout, outcome -> outcomes.add(show(outcome, layout, "explain")));
    }
    // The verdicts on work that was done come before those that say there was none.
    tally.add(project, Collections.min(outcomes, comparing(GoalResult::verdict)));
    enforce(outcomes.toArray(GoalResult[]::new));
  }

  private void explain(Settings settings, ModuleLayout layout, Consumer<GoalResult> outcomes)
      throws IOException, MojoFailureException {
    SearchSettings search = searches().toExplain(settings, Layouts.siblings(session, project));
    String wanted = settings.text("decision", decision);
    // A baseline in the POM is there for verify, and must not keep anybody from explaining a case.
    if (wanted != null || Stores.typedBaseline(settings) != null) {
      outcomes.accept(
          withBaseline(
              settings,
              layout,
              Allowance.NONE,
              null,
              diff -> new Request.ExplainDecisions(diff, wanted, search),
              "explain.log"));
      return;
    }
    String named = settings.text("test", test);
    Request.Test cases = cases(settings, layout, filter, null, search);
    boolean casesChosen = cases.filter() != null || settings.isTyped("cases");
    List<String> selectors =
        named != null
            ? Stream.of(named.split(",(?![^(\\[]*[)\\]])", -1))
                .map(String::strip)
                .filter(it -> !it.isEmpty())
                .toList()
            : casesChosen ? List.of() : SurefireReports.failures(layout, getLog()::warn);
    if ((named == null || casesChosen) && !cases.files().isEmpty()) {
      outcomes.accept(fork(settings, layout, new Request.ExplainCases(cases), "explain.log"));
    } else if (selectors.isEmpty()) {
      outcomes.accept(
          named == null && !casesChosen && SurefireReports.exist(layout)
              ? new GoalResult(GoalResult.Verdict.PASSED, NO_FAILURE, List.of())
              : search(settings).none(layout));
    }
    if (!selectors.isEmpty()) {
      var choice = new TestSelection(selectors, named == null, encoding());
      outcomes.accept(
          JUnitLibraries.isAmong(Library.all(project.getArtifacts()))
              ? fork(settings, layout, new Request.ExplainTests(choice, search), TESTS_LOG)
              : new GoalResult(
                  GoalResult.Verdict.UNMATCHED,
                  "no JUnit test is "
                      + String.join(", ", selectors)
                      + ", as "
                      + layout.name()
                      + " has no JUnit",
                  List.of()));
    }
  }

  private String encoding() {
    return project
        .getProperties()
        .getProperty("project.build.sourceEncoding", Charset.defaultCharset().name());
  }
}
