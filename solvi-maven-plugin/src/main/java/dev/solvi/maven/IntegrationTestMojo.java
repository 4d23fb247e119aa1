package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.protocol.ServiceTest;
import java.io.IOException;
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
    name = ServiceTest.GOAL,
    defaultPhase = LifecyclePhase.INTEGRATION_TEST,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
public final class IntegrationTestMojo extends CasesMojo {
  /** The ids of the servers in Maven's settings whose credentials case files may send. */
  @Parameter(property = "solvi.servers")
  private @Nullable List<String> servers;

  /**
   * How many mutated inputs the service is sent for each case. A 5xx status is a finding. The fuzz
   * parameter never reaches a service.
   */
  @Parameter(property = "solvi.fuzzService", defaultValue = "0")
  private String fuzzService;

  private final SettingsDecrypter decrypter;

  @Inject
  public IntegrationTestMojo(
      RepositorySystem repositories, ToolchainManager toolchains, SettingsDecrypter decrypter) {
    super(repositories, toolchains);
    this.decrypter = decrypter;
  }

  @Override
  void run(Settings settings, Layout layout) {
    var runs = new ServiceRuns(project);
    if (isSkipped(settings, true)) {
      runs.addSkipped();
      return;
    }
    if (ServiceRuns.areSkipped(settings)) {
      getLog().info("The service's cases are skipped.");
      return;
    }
    Outcome outcome;
    try {
      outcome = askTheService(settings, layout);
    } catch (MojoFailureException e) {
      outcome = Outcome.broken(String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      getLog().debug(e);
      outcome = Outcome.broken("the cases could not be sent: " + e);
    }
    runs.add(show(outcome, layout, "send"));
    if (!isVerified()) {
      getLog()
          .warn(
              "Nothing judges these results, as integration-test never fails; add solvi's verify goal to this build.");
    }
  }

  private Outcome askTheService(Settings settings, Layout layout)
      throws IOException, MojoFailureException {
    Reports.deleteOld(project, layout, ServiceTest.GOAL);
    Search search = searchOfAGate(settings);
    int perCase = settings.count("fuzzService", fuzzService);
    Request.Test found = cases(settings, layout, null, search);
    if (found.files().isEmpty()) {
      return noCases(settings, layout);
    }
    var test =
        new Request.Test(
            found.files(),
            found.filter(),
            null,
            again(found.command()),
            null,
            search.with(new Search.Fuzzing(perCase, search.fuzzing().allNulls(), false)));
    var goal =
        new ServiceTest(
            test,
            properties(),
            new Servers(session.getSettings(), decrypter).named(settings.list("servers", servers)));
    return fork(settings, layout, goal, ServiceTest.GOAL + ".log");
  }

  /** Only the lifecycle starts the service, unless it was running before the build. */
  private String again(String test) {
    String goal = test.split(" ", -1)[1];
    return test.replace(
        goal,
        execution.getSource() == MojoExecution.Source.CLI
            ? goal.replace(":test", ":" + ServiceTest.GOAL) + " " + goal.replace(":test", ":verify")
            : "verify");
  }

  /** Returns the properties as they are now, when other plugins have set their ports. */
  private List<ServiceTest.Named> properties() {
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
        .map(property -> new ServiceTest.Named(property.getKey(), property.getValue()))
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
