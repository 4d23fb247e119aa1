package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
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
  /** JSON Lines or CSV, with one state a row. */
  @Parameter(property = "solvi.inputs")
  private @Nullable String inputs;

  /** Adds to a store file that already exists, which is otherwise refused. */
  @Parameter(property = "solvi.append", defaultValue = "false")
  private boolean append;

  @Inject
  public RecordMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, Layout layout) throws IOException, MojoFailureException {
    if (isSkipped(settings, false)) {
      return;
    }
    String file = settings.text("inputs", inputs);
    String store = store(settings);
    if (file == null || store == null || store.equals(Request.OWN_STORE)) {
      throw new MojoFailureException(
          "name the inputs and the store to make: mvn solvi:record -Dsolvi.inputs=inputs.csv -Dsolvi.store=main.db");
    }
    String location = settings.path("inputs", file).toString();
    String unconcerned = whyUnconcerned(settings, layout, location);
    Outcome outcome = new Outcome(Outcome.Verdict.NOTHING, String.valueOf(unconcerned), List.of());
    if (unconcerned == null) {
      var recording =
          new Request.Recording(
              target(settings, layout),
              feed(settings, location),
              store,
              settings.flag("solvi.append", append),
              showValues(settings),
              threads(settings),
              isOnlyModule());
      outcome = fork(settings, layout, recording, "record.log");
    }
    enforce(settings, show(outcome, layout, "record"));
    if (new Gathering(session, execution, "record")
        .noModuleHad(project, outcome.verdict() == Outcome.Verdict.PASSED)) {
      throw new MojoFailureException(
          "nothing was recorded; name the code with -Dsolvi.method=com.acme.Class#method or -Dsolvi.task=com.acme.Catalog");
    }
  }
}
