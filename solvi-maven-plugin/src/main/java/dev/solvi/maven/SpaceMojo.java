package dev.solvi.maven;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.SolverRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** A goal that can tell the solver which inputs to consider. */
public abstract class SpaceMojo extends CasesMojo {
  /** Each item multiplies the regions, so more than this cannot end. */
  private static final int MOST_ITEMS = 50;

  /**
   * The ranges of inputs, such as age=18..99 or start=2026-01-01.., and for the solver also
   * items.size=1..5.
   */
  @Parameter(property = "solvi.ranges")
  private @Nullable List<String> ranges;

  /** Java conditions that the inputs meet, with ; between them, such as income > debt. */
  @Parameter(property = "solvi.assume")
  private @Nullable String assume;

  /**
   * Lets any input that is no primitive be null. Otherwise one may only if the code or a case says
   * so.
   */
  @Parameter(property = "solvi.allowNull", defaultValue = "false")
  private boolean allowNull;

  /** Lets a double or a float in the input be NaN. */
  @Parameter(property = "solvi.allowNaN", defaultValue = "false")
  private boolean allowNaN;

  /** The most items in a list of the input. */
  @Parameter(property = "solvi.maxItems", defaultValue = "3")
  private String maxItems;

  /** Methods that the solver calls but does not look into, such as com.acme.Risk#score. */
  @Parameter(property = "solvi.opaque")
  private @Nullable List<String> opaque;

  /**
   * Methods in whose place the solver reads a simpler, static one, such as
   * com.acme.Risk#score=com.acme.Rough#score.
   */
  @Parameter(property = "solvi.replace")
  private @Nullable List<String> replace;

  /** The most regions that the solver finds in one decision. */
  @Parameter(property = "solvi.maxRegions", defaultValue = "2000")
  private String maxRegions;

  SpaceMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  final SolverRequest.Space space(Settings settings) throws MojoFailureException {
    int items = settings.count("maxItems", maxItems);
    int regions = settings.count("maxRegions", maxRegions);
    if (items > MOST_ITEMS || regions == 0) {
      throw new MojoFailureException(
          regions == 0
              ? "solvi.maxRegions must be 1 or more"
              : "solvi.maxItems must be at most " + MOST_ITEMS);
    }
    return new SolverRequest.Space(
        Stream.of(requireNonNullElse(settings.text("assume", assume), "").split(";", -1))
            .map(String::strip)
            .filter(each -> !each.isEmpty())
            .toList(),
        settings.list("ranges", ranges),
        settings.flag("solvi.allowNull", allowNull),
        settings.flag("solvi.allowNaN", allowNaN),
        items,
        settings.list("opaque", opaque),
        settings.list("replace", replace),
        regions);
  }

  /** Returns the folder for generated tests. */
  static Path output(Settings settings, ModuleLayout layout, @Nullable String inPom)
      throws MojoFailureException {
    String folder = settings.text("output", inPom);
    Path path =
        folder == null ? layout.results().resolve("generated") : settings.path("output", folder);
    if (Files.isRegularFile(path) || path.toString().matches(".*\\.(json|java)")) {
      throw new MojoFailureException(
          "solvi.output names a folder, such as src/test/resources, and not " + folder);
    }
    return path;
  }
}
