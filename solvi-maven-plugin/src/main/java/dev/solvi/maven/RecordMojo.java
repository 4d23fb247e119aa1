package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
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
 * Decides a file of inputs and saves the decisions as a baseline, as in mvn solvi:record
 * -Dsolvi.inputs=applications.csv -Dsolvi.store=main.db. It saves all of them or none.
 */
@Mojo(
    name = "record",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class RecordMojo extends FeedMojo {
  private static final Tally.Lack LACK =
      Tally.Lack.ofAWriter(
          "recorded",
          "no module has a subject for the inputs",
          "Name the code with -Dsolvi.method=com.acme.Class#method or -Dsolvi.task=com.acme.Catalog");

  /** JSON Lines or CSV, with one state a row. */
  @Parameter(property = "solvi.inputs")
  private @Nullable String inputs;

  /** Adds to a store file that already exists, which is otherwise refused. */
  @Parameter(property = "solvi.append", defaultValue = "false")
  private boolean append;

  /** The store to make: a path or a JDBC URL. */
  @Parameter(property = "solvi.store")
  private @Nullable String store;

  /**
   * How many decisions run at once; 0 for one per core. Set 1 for code that is not thread-safe. Not
   * used by explain.
   */
  @Parameter(property = "solvi.threads", defaultValue = "0")
  private String threads;

  @Inject
  public RecordMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new Tally(gathering("record"), getLog(), LACK);
    if (isSkipped(settings)) {
      tally.skipped(project);
      return;
    }
    String file = settings.text("inputs", inputs);
    String saveIn = Stores.store(settings, store);
    if (file == null || saveIn == null || saveIn.equals(Request.OWN_STORE)) {
      throw new MojoFailureException(
          "name the inputs and the store to make: mvn solvi:record -Dsolvi.inputs=inputs.csv -Dsolvi.store=main.db");
    }
    String location = settings.path("inputs", file).toString();
    String unconcerned = whyUnconcerned(settings, layout, location);
    GoalResult outcome = GoalResult.nothing(String.valueOf(unconcerned));
    if (unconcerned == null) {
      var recording =
          new Request.Recording(
              target(settings, layout),
              feed(settings, location),
              saveIn,
              settings.flag("solvi.append", append),
              showValues(settings),
              threads(settings, threads),
              isOnlyModule());
      outcome = fork(settings, layout, recording, "record.log");
    }
    enforce(show(outcome, layout, "record"));
    tally.add(project, outcome);
  }
}
