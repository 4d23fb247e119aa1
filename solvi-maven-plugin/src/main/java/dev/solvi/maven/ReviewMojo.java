package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.ReviewRequest;
import java.io.IOException;
import java.nio.file.Path;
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
 * Draws changed decisions from a baseline into a page on which a person judges the old and the new
 * answer blind, as in mvn solvi:review -Dbaseline=prod.db -Dsolvi.showValues=true. With
 * solvi.verdicts it reads back what the page saved, counts old against new, and writes cases.
 */
@Mojo(
    name = "review",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class ReviewMojo extends BaselineMojo {
  private static final int MAX_SAMPLE = 1000;
  private static final String LOG = "review.log";
  private static final Tally.Lack LACK =
      Tally.Lack.ofAWriter(
          "reviewed", "no module has a part in it", "See mvn solvi:help -Ddetail -Dgoal=review");

  /** How many changed decisions to draw, from 1 to 1,000. */
  @Parameter(property = "solvi.sample", defaultValue = "40")
  private String sample;

  /** The file that a review page has saved. With it, no new review is made. */
  @Parameter(property = "solvi.verdicts")
  private @Nullable String verdicts;

  /** The key of the verdicts, if it is neither in target/solvi nor beside them. */
  @Parameter(property = "solvi.key")
  private @Nullable String key;

  /** The folder for the page and its key, or for the verdicts' cases. By default target/solvi. */
  @Parameter(property = "solvi.output")
  private @Nullable String output;

  /** The seed of all randomness. The same seed gives the same result on every machine. */
  @Parameter(property = "solvi.seed", defaultValue = "0")
  private String seed;

  @Inject
  public ReviewMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new Tally(gathering("review"), getLog(), LACK);
    if (isSkipped(settings)) {
      tally.skipped(project);
      return;
    }
    Path saved = path(settings, "verdicts", verdicts);
    if (saved == null && (settings.isTyped("verdicts") || settings.isTyped("key"))) {
      throw new MojoFailureException(
          "name the file that the review page saved: -Dsolvi.verdicts=<file>");
    }
    GoalResult outcome = saved == null ? make(settings, layout) : read(settings, layout, saved);
    enforce(show(outcome, layout, "review"));
    tally.add(project, outcome);
  }

  private GoalResult make(Settings settings, ModuleLayout layout)
      throws IOException, MojoFailureException {
    int size = settings.count("sample", sample);
    if (size < 1 || size > MAX_SAMPLE) {
      throw new MojoFailureException("solvi.sample must be from 1 to 1,000, not " + size);
    }
    long lots = settings.integer("seed", seed);
    Path folder = path(settings, "output", output);
    String command = Again.plain(session, project, execution, "review");
    return withBaseline(
        settings,
        layout,
        Allowance.NONE,
        null,
        diff ->
            new ReviewRequest(new ReviewRequest.Making(diff, lots, size, command), null, folder),
        LOG);
  }

  private GoalResult read(Settings settings, ModuleLayout layout, Path saved)
      throws IOException, MojoFailureException {
    Reports.deleteOld(project, layout, "review");
    var reading =
        new ReviewRequest.Reading(
            saved, path(settings, "key", key), Again.plain(session, project, execution, "test"));
    return fork(
        settings, layout, new ReviewRequest(null, reading, path(settings, "output", output)), LOG);
  }

  private static @Nullable Path path(Settings settings, String name, @Nullable String inPom) {
    String value = settings.text(name, inPom);
    return value == null ? null : settings.path(name, value);
  }
}
