package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Solve;
import dev.solvi.engine.internal.protocol.Target;
import java.io.IOException;
import java.util.List;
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
 * Changes the code in one place at a time, in memory, and lists the changes that no case and no
 * corpus notices. With solvi.minScore, too many of them fail the build.
 */
@Mojo(
    name = "mutate",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class MutateMojo extends MutantsMojo {
  /** Has the solver write a case that kills each living mutant, or prove that none can. */
  @Parameter(property = "solvi.solve", defaultValue = "false")
  private boolean solve;

  /** With solvi.solve: the folder for the new cases; by default target/solvi/generated. */
  @Parameter(property = "solvi.output")
  private @Nullable String output;

  /**
   * With solvi.solve: Java conditions that the inputs meet, with ; between them, such as income >
   * debt.
   */
  @Parameter(property = "solvi.assume")
  private @Nullable String assume;

  /**
   * With solvi.solve: lets any input that is no primitive be null. Otherwise one may only if the
   * code or a case says so.
   */
  @Parameter(property = "solvi.allowNull", defaultValue = "false")
  private boolean allowNull;

  /** With solvi.solve: lets a double or a float in the input be NaN. */
  @Parameter(property = "solvi.allowNaN", defaultValue = "false")
  private boolean allowNaN;

  /** With solvi.solve: the most items in a list of the input. */
  @Parameter(property = "solvi.maxItems", defaultValue = Spaces.MAX_ITEMS)
  private String maxItems;

  /**
   * With solvi.solve: methods that the solver calls but does not look into, such as
   * com.acme.Risk#score.
   */
  @Parameter(property = "solvi.opaque")
  private @Nullable List<String> opaque;

  /**
   * With solvi.solve: methods in whose place the solver reads a simpler, static one, such as
   * com.acme.Risk#score=com.acme.Rough#score.
   */
  @Parameter(property = "solvi.replace")
  private @Nullable List<String> replace;

  /** With solvi.solve: the most regions that the solver finds in one decision. */
  @Parameter(property = "solvi.maxRegions", defaultValue = Spaces.MAX_REGIONS)
  private String maxRegions;

  @Inject
  public MutateMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, Layout layout) throws IOException, MojoFailureException {
    var tally = new Tally(new Gathering(session, execution, "mutate"), getLog());
    if (isSkipped(settings, true)) {
      tally.skipped(project);
      return;
    }
    Outcome outcome =
        runMutants(
            settings,
            layout,
            test -> settings.flag("solvi.solve", solve) ? solving(settings, layout, test) : null);
    tally.add(project, outcome);
    enforce(settings, outcome);
  }

  private Solve solving(Settings settings, Layout layout, Request.Test test)
      throws MojoFailureException {
    Solve.Space space =
        new Spaces(assume, allowNull, allowNaN, maxItems, opaque, replace, maxRegions)
            .read(settings, test.search().variation().ranges());
    return new Solve(
        new Target(test.subject(), null, null, null, test.files()),
        test.search().scope().modules(),
        List.of(),
        space,
        new Solve.Kill(Spaces.output(settings, layout, output)));
  }
}
