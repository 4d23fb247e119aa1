package dev.solvi.maven;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import java.io.IOException;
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
 * Splits a method or a catalog's question into its behaviours: for each the conditions on the
 * input, the result, and an example. Writes a test for each, and for both sides of every boundary.
 */
@Mojo(
    name = "regions",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class RegionsMojo extends SolverMojo {
  private static final Tally.Lack LACK =
      Tally.Lack.ofAWriter("analysed", NO_SUBJECT, "See mvn solvi:help -Ddetail -Dgoal=regions");

  /**
   * The folder for the tests, below which they lie in their package; by default
   * target/solvi/generated.
   */
  @Parameter(property = "solvi.output")
  private @Nullable String output;

  /** The form of the tests: cases, or junit for a JUnit 5 class. */
  @Parameter(property = "solvi.format", defaultValue = "cases")
  private String format;

  /** With outcome, shows and tests one region for each result; with region, all. */
  @Parameter(property = "solvi.groupBy", defaultValue = "region")
  private String groupBy;

  /** Writes only the tests that no case has yet. */
  @Parameter(property = "solvi.onlyUncovered", defaultValue = "false")
  private boolean onlyUncovered;

  @Inject
  public RegionsMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new Tally(gathering("regions"), getLog(), LACK);
    if (isSkipped(settings)) {
      tally.skipped(project);
      return;
    }
    GoalResult outcome = show(solve(settings, layout), layout, "analyse");
    tally.add(project, outcome);
    enforce(outcome);
  }

  @Override
  SolverRequest.Work work(Settings settings, ModuleLayout layout) throws MojoFailureException {
    return new SolverRequest.Regions(
        output(settings, layout, output),
        isTheSecond(settings, "format", format, "cases", "junit"),
        isTheSecond(settings, "groupBy", groupBy, "region", "outcome"),
        settings.flag("solvi.onlyUncovered", onlyUncovered));
  }

  private static boolean isTheSecond(
      Settings settings, String name, String inPom, String first, String second)
      throws MojoFailureException {
    String value = requireNonNullElse(settings.text(name, inPom), first).strip();
    if (!value.equalsIgnoreCase(first) && !value.equalsIgnoreCase(second)) {
      throw new MojoFailureException(
          "solvi." + name + " must be " + first + " or " + second + ", not \"" + value + "\"");
    }
    return value.equalsIgnoreCase(second);
  }
}
