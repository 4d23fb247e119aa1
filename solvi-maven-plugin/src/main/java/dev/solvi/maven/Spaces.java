package dev.solvi.maven;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Solve;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/** The parameters that tell the solver which inputs to consider, as a POM has them. */
record Spaces(
    @Nullable String assume,
    boolean allowNull,
    boolean allowNaN,
    String maxItems,
    @Nullable List<String> opaque,
    @Nullable List<String> replace,
    String maxRegions) {
  static final String MAX_ITEMS = "3";
  static final String MAX_REGIONS = "2000";

  /** Each item multiplies the regions, so more than this cannot end. */
  private static final int MOST_ITEMS = 50;

  Solve.Space read(Settings settings, List<String> ranges) throws MojoFailureException {
    int items = settings.count("maxItems", maxItems);
    int regions = settings.count("maxRegions", maxRegions);
    if (items > MOST_ITEMS || regions == 0) {
      throw new MojoFailureException(
          regions == 0
              ? "solvi.maxRegions must be 1 or more"
              : "solvi.maxItems must be at most " + MOST_ITEMS);
    }
    return new Solve.Space(
        Stream.of(requireNonNullElse(settings.text("assume", assume), "").split(";", -1))
            .map(String::strip)
            .filter(each -> !each.isEmpty())
            .toList(),
        ranges,
        settings.flag("solvi.allowNull", allowNull),
        settings.flag("solvi.allowNaN", allowNaN),
        items,
        settings.list("opaque", opaque),
        settings.list("replace", replace),
        regions);
  }

  /** Returns the folder for generated tests. */
  static Path output(Settings settings, Layout layout, @Nullable String inPom)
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
