package dev.solvi.launcher;

import dev.solvi.engine.internal.files.FileGlob;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the options that name stores, baselines and other files of production data. */
record BaselineOptions(Launch launch) {
  private static final int MAX_THREADS = 1024;
  private static final Pattern SCHEMA = Pattern.compile("[?&]currentSchema=([^&]*)");

  /** Returns the baseline's absolute path or URL, or null if none is set. */
  @Nullable String baseline() throws IOException {
    OptionValues options = launch.options();
    String baseline = options.find(Options.BASELINE);
    if (options.isOnCommandLine(Options.BASELINE) && baseline == null) {
      throw launch.failure(
          "the baseline is empty, as when a CI variable is not set; to do without the configured one, write %s=false",
          Options.BASELINE);
    }
    if (options.isOnCommandLine(Options.BASELINE) && options.isTurnedOff(Options.BASELINE)) {
      return null;
    }
    requireApart(storeOfOtherGoals(), baseline);
    return baseline;
  }

  /** Returns the store's absolute path or URL, {@link Request#OWN_STORE}, or null. */
  @Nullable String store() {
    return storeIn(launch.options());
  }

  /** Returns the store to which {@code test} would write, whichever goal is running. */
  private @Nullable String storeOfOtherGoals() {
    List<String> shared = launch.module().sharedValue(Options.STORE).stream().toList();
    return storeIn(launch.options().forGoal(Goal.TEST, Options.STORE, shared));
  }

  private static @Nullable String storeIn(OptionValues options) {
    return options.takes(Options.STORE) && !options.isTurnedOff(Options.STORE)
        ? options.find(Options.STORE)
        : null;
  }

  SourceSpec source(String location) {
    OptionValues options = launch.options();
    return new SourceSpec(
        location,
        options.find(Options.STATE_POINTER),
        options.findIfTaken(Options.ANSWERS_POINTER),
        options.find(Options.TIME_POINTER),
        options.find(Options.DECIMAL),
        options.find(Options.DATE_ORDER),
        options.find(Options.TIME_COLUMN),
        options.find(Options.ENCODING));
  }

  List<String> showValues() {
    return launch.options().getOrDefault(Options.SHOW_VALUES).stream()
        .filter(value -> !value.equals("false"))
        .toList();
  }

  int threads() {
    return Math.min(launch.options().getOrDefault(Options.THREADS), MAX_THREADS);
  }

  /** Refuses a store that is the baseline: test decisions would pass for production's. */
  static void requireApart(@Nullable String store, @Nullable String baseline) throws IOException {
    if (store != null && baseline != null && isSame(store, baseline)) {
      throw new LaunchException(
          Options.STORE + " and the baseline are the same; a baseline is never written to");
    }
  }

  private static boolean isSame(String store, String baseline) throws IOException {
    if (SourceSpec.isUrl(store) || SourceSpec.isUrl(baseline)) {
      return database(store).equals(database(baseline));
    }
    if (FileGlob.in(store) != null || FileGlob.in(baseline) != null) {
      return false; // a store among a glob's files is refused when they are read
    }
    Path one = Path.of(store);
    Path other = Path.of(baseline);
    return one.equals(other)
        || (Files.exists(one) && Files.exists(other) && Files.isSameFile(one, other));
  }

  /** Returns what tells one database and schema from another, whoever logs in. */
  private static String database(String url) {
    Matcher schema = SCHEMA.matcher(url);
    return url.replaceFirst("(?s)\\?.*", "").replaceFirst("//.*@", "//").replace(":5432/", "/")
        + " "
        + (schema.find() ? schema.group(1) : "public");
  }
}
