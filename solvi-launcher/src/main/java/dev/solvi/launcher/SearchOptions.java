package dev.solvi.launcher;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.protocol.SearchSettings;
import java.util.List;

/** Reads the options for varying inputs: to fuzz, to explain and to mutate. */
record SearchOptions(OptionValues options, SearchSettings.Scope siblings) {
  private static final int EXPLAINED_BY_A_GATE = 3;
  private static final int EXPLAINED_ON_REQUEST = 10;
  private static final int SECONDS = 60;

  SearchOptions(Launch launch) {
    this(launch.options(), launch.module().siblings());
  }

  /** A gate explains its failures on the side, so the explanations share the time limit. */
  SearchSettings forTest() {
    int count = options.getOr(Options.EXPLAIN, EXPLAINED_BY_A_GATE);
    int seconds = options.getOr(Options.TIME_LIMIT, SECONDS);
    int secondsEach = seconds == 0 ? 0 : Math.max(1, seconds / Math.max(count, 1));
    return explaining(count, secondsEach).with(fuzzing(Options.FUZZ));
  }

  SearchSettings forExplain() {
    return explaining(
        options.getOr(Options.EXPLAIN, EXPLAINED_ON_REQUEST),
        options.getOr(Options.TIME_LIMIT, SECONDS));
  }

  SearchSettings forService() {
    return SearchSettings.NONE
        .with(variation(options.get(Options.RANGES)))
        .with(fuzzing(Options.FUZZ_SERVICE));
  }

  /** In {@code mutate} the ranges are the solver's, and no input is varied. */
  SearchSettings forMutate() {
    return SearchSettings.NONE.with(variation(List.of())).with(scope());
  }

  private SearchSettings explaining(int count, int secondsEach) {
    return SearchSettings.NONE
        .with(variation(options.get(Options.RANGES)))
        .with(scope())
        .with(
            new SearchSettings.Explaining(
                count,
                options.get(Options.VARIANTS),
                secondsEach,
                options.get(Options.SHOW_PATHS)));
  }

  private SearchSettings.Variation variation(List<String> ranges) {
    return new SearchSettings.Variation(
        options.get(Options.SEED),
        requireNonNullElse(options.findIfTaken(Options.PALETTE), ""),
        options.getOrDefault(Options.FROZEN),
        ranges,
        options.getOrDefault(Options.MAX_STEPS));
  }

  private SearchSettings.Scope scope() {

    return new SearchSettings.Scope(
        siblings.modules(),
        siblings.sources(),
        options.getOrDefault(Options.PATH_INCLUDES),
        options.getOrDefault(Options.PATH_EXCLUDES));
  }

  private SearchSettings.Fuzzing fuzzing(Option<Integer> perCase) {
    return new SearchSettings.Fuzzing(
        options.get(perCase),
        options.get(Options.FUZZ_NULLS),
        options.getOrDefault(Options.FUZZ_STRICT));
  }
}
