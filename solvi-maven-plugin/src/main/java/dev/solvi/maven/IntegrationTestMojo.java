package dev.solvi.maven;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Properties;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/**
 * Posts the cases of the files that have a url to the running service. It never fails the build, so
 * that the service gets stopped; the verify goal judges its results.
 */
@Mojo(
    name = ServiceRequest.GOAL,
    defaultPhase = LifecyclePhase.INTEGRATION_TEST,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
public final class IntegrationTestMojo extends ForkingMojo {
  /** The ids of the servers in Maven's settings whose credentials case files may send. */
  @Parameter(property = "solvi.servers")
  private @Nullable List<String> servers;

  /**
   * How many mutated inputs the service is sent for each case. A 5xx status is a finding. The fuzz
   * parameter never reaches a service.
   */
  @Parameter(property = "solvi.fuzzService", defaultValue = "0")
  private String fuzzService;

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

  /** Skips the goal, together with Surefire's tests. */
  @Parameter(property = "skipTests", defaultValue = "false")
  private boolean skipTests;

  /** Whether fuzzing makes any input of an existing method null or absent, plausible or not. */
  @Parameter(property = "solvi.fuzzNulls", defaultValue = "false")
  private boolean fuzzNulls;

  /** The seed of all randomness. The same seed gives the same result on every machine. */
  @Parameter(property = "solvi.seed", defaultValue = "0")
  private String seed;

  /**
   * The characters that are put into varied texts. By default those of the kinds that they have.
   */
  @Parameter(property = "solvi.palette")
  private @Nullable String palette;

  /** The inputs that are never varied, such as id or applicant.country. */
  @Parameter(property = "solvi.frozen")
  private @Nullable List<String> frozen;

  /**
   * The ranges of inputs, such as age=18..99 or start=2026-01-01.., and for the solver also
   * items.size=1..5.
   */
  @Parameter(property = "solvi.ranges")
  private @Nullable List<String> ranges;

  private final SettingsDecrypter decrypter;

  @Inject
  public IntegrationTestMojo(
      RepositorySystem repositories, ToolchainManager toolchains, SettingsDecrypter decrypter) {
    super(repositories, toolchains);
    this.decrypter = decrypter;
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws MojoFailureException {
    var runs = new ServiceRuns(project);
    if (isCheckSkipped(settings, skipTests)) {
      runs.addSkipped();
      return;
    }
    if (ServiceRuns.areSkipped(settings)) {
      getLog().info("The service's cases are skipped.");
      return;
    }
    GoalResult outcome;
    try {
      outcome = askTheService(settings, layout);
    } catch (MojoFailureException e) {
      outcome = GoalResult.broken(String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      getLog().debug(e);
      outcome = GoalResult.broken("the cases could not be sent: " + e);
    }
    runs.add(show(outcome, layout, "send"));
    if (!isVerified()) {
      getLog()
          .warn(
              "Nothing judges these results, as integration-test never fails; add solvi's verify goal to this build.");
    }
  }

  private GoalResult askTheService(Settings settings, ModuleLayout layout)
      throws IOException, MojoFailureException {
    Reports.deleteOld(project, layout, ServiceRequest.GOAL);
    SearchSettings fuzzing = fuzzing(settings);
    var search = new CaseSearch(session, project, settings, cases, getLog());
    List<Path> files = search.filesToRun(layout);
    if (files.isEmpty()) {
      return search.none(layout);
    }
    var test =
        new Request.Test(
            files,
            settings.text("filter", filter),
            null,
            again(Again.test(session, project, execution)),
            null,
            fuzzing);
    var goal =
        new ServiceRequest(
            test,
            properties(),
            new Servers(session.getSettings(), decrypter).named(settings.list("servers", servers)));
    return fork(settings, layout, goal, ServiceRequest.GOAL + ".log");
  }

  private SearchSettings fuzzing(Settings settings) throws MojoFailureException {
    return SearchSettings.NONE
        .with(
            new SearchSettings.Variation(
                settings.integer("seed", seed),
                requireNonNullElse(settings.text("palette", palette), ""),
                settings.list("frozen", frozen),
                settings.list("ranges", ranges),
                SearchSettings.NONE.variation().maxSteps()))
        .with(
            new SearchSettings.Fuzzing(
                settings.count("fuzzService", fuzzService),
                settings.flag("solvi.fuzzNulls", fuzzNulls),
                false));
  }

  /** Only the lifecycle starts the service, unless it was running before the build. */
  private String again(String test) {
    String goal = test.split(" ", -1)[1];
    return test.replace(
            goal,
            execution.getSource() == MojoExecution.Source.CLI
                ? goal.replace(":test", ":" + ServiceRequest.GOAL)
                    + " "
                    + goal.replace(":test", ":verify")
                : "verify")
        + ServiceRuns.address(session.getUserProperties());
  }

  /** Returns the properties as they are now, when other plugins have set their ports. */
  private List<ServiceRequest.Named> properties() {
    var all = new HashMap<String, String>();
    all.put("basedir", project.getBasedir().getPath());
    all.put("project.basedir", project.getBasedir().getPath());
    all.put("project.build.directory", project.getBuild().getDirectory());
    all.put("project.artifactId", project.getArtifactId());
    all.put("project.version", project.getVersion());
    for (Properties layer :
        List.of(
            session.getSystemProperties(), project.getProperties(), session.getUserProperties())) {
      layer.stringPropertyNames().forEach(name -> all.put(name, layer.getProperty(name)));
    }
    return all.entrySet().stream()
        .map(property -> new ServiceRequest.Named(property.getKey(), property.getValue()))
        .toList();
  }

  private boolean isVerified() {
    boolean bound =
        execution.getPlugin().getExecutions().stream()
            .anyMatch(other -> other.getGoals().contains("verify"));
    return session.getGoals().stream()
        .anyMatch(
            goal ->
                goal.matches(".*solvi.*:verify(@.*)?")
                    || (bound && goal.matches("verify|install|deploy")));
  }
}
