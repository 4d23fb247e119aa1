package dev.solvi.maven;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.protocol.SearchSettings;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/** The parameters for varying inputs, to fuzz and to explain, as a POM has them. */
record Searches(
    String seed,
    @Nullable String palette,
    @Nullable List<String> frozen,
    @Nullable List<String> ranges,
    String maxSteps,
    @Nullable List<String> pathIncludes,
    @Nullable List<String> pathExcludes,
    @Nullable String explain,
    String variants,
    String timeLimit,
    boolean showPaths) {

  static SearchSettings.Fuzzing fuzzing(
      Settings settings, String fuzz, boolean nulls, boolean strict) throws MojoFailureException {
    return new SearchSettings.Fuzzing(
        settings.count("fuzz", fuzz),
        settings.flag("solvi.fuzzNulls", nulls),
        settings.flag("solvi.fuzzStrict", strict));
  }

  /** Returns the search of a gate, which explains on the side and shares out its time. */
  SearchSettings ofAGate(Settings settings, SearchSettings.Scope modules)
      throws MojoFailureException {
    int count = settings.count("explain", requireNonNullElse(explain, "3"));
    int seconds = settings.count("timeLimit", timeLimit);
    return read(
        settings, modules, count, seconds == 0 ? 0 : Math.max(1, seconds / Math.max(count, 1)));
  }

  /** Returns the search of the explain goal. */
  SearchSettings toExplain(Settings settings, SearchSettings.Scope modules)
      throws MojoFailureException {
    return read(
        settings,
        modules,
        settings.count("explain", requireNonNullElse(explain, "10")),
        settings.count("timeLimit", timeLimit));
  }

  private SearchSettings read(
      Settings settings, SearchSettings.Scope modules, int count, int seconds)
      throws MojoFailureException {
    return new SearchSettings(
        new SearchSettings.Variation(
            settings.integer("seed", seed),
            requireNonNullElse(settings.text("palette", palette), ""),
            settings.list("frozen", frozen),
            settings.list("ranges", ranges),
            settings.count("maxSteps", maxSteps)),
        new SearchSettings.Scope(
            modules.modules(),
            modules.sources(),
            settings.list("pathIncludes", pathIncludes),
            settings.list("pathExcludes", pathExcludes)),
        SearchSettings.NONE.fuzzing(),
        new SearchSettings.Explaining(
            count,
            settings.count("variants", variants),
            seconds,
            settings.flag("solvi.showPaths", showPaths)));
  }
}
