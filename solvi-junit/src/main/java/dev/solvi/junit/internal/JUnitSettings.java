package dev.solvi.junit.internal;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.protocol.SearchSettings;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.ConfigurationParameters;

/** JUnit's configuration parameters, which are named as the plugin's options are. */
record JUnitSettings(ConfigurationParameters values) {
  private static final int EXPLAINED = 3;

  boolean skip() {
    return "true".equalsIgnoreCase(text("skip"));
  }

  /**
   * Whether to look for tests whose JUnit engine is missing. By default only under Surefire, which
   * skips them silently once solvi-junit has switched it to the JUnit Platform.
   */
  boolean checksEngines() {
    return flag("checkEngines", System.getProperty("surefire.test.class.path") != null);
  }

  @Nullable String filter() {
    return text("filter");
  }

  /**
   * Returns how to fuzz and explain.
   *
   * @throws SetupException if a value is badly written
   */
  SearchSettings search(SearchSettings.Scope scope) {
    SearchSettings.Variation variation = SearchSettings.NONE.variation();
    SearchSettings.Explaining explaining = SearchSettings.NONE.explaining();
    // Under a debugger, a thousand variants would each stop at the breakpoint.
    int explained = count("explain", isDebugged() ? 0 : EXPLAINED);
    int seconds = count("timeLimit", explaining.seconds());
    return new SearchSettings(
        new SearchSettings.Variation(
            number("seed", variation.seed()),
            requireNonNullElse(text("palette"), variation.palette()),
            list("frozen"),
            list("ranges"),
            variation.maxSteps()),
        scope,
        new SearchSettings.Fuzzing(
            count("fuzz", 0), flag("fuzzNulls", false), flag("fuzzStrict", false)),
        new SearchSettings.Explaining(
            explained,
            explaining.variants(),
            seconds == 0 ? 0 : Math.max(1, seconds / Math.max(explained, 1)),
            explaining.showPaths()));
  }

  private static boolean isDebugged() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .anyMatch(option -> option.matches("-(agentlib:|Xrun)jdwp.*"));
  }

  private @Nullable String text(String name) {
    return values.get("solvi." + name).filter(value -> !value.isBlank()).orElse(null);
  }

  private List<String> list(String name) {
    String text = text(name);
    return text == null ? List.of() : List.of(text.strip().split("\\s*,\\s*"));
  }

  private boolean flag(String name, boolean otherwise) {
    String text = requireNonNullElse(text(name), Boolean.toString(otherwise)).strip();
    if (!text.matches("(?i)true|false")) {
      throw mistake(name, "true or false");
    }
    return Boolean.parseBoolean(text);
  }

  private int count(String name, int otherwise) {
    long count = number(name, otherwise);
    if (count < 0 || count > Integer.MAX_VALUE) {
      throw mistake(name, "a count, 0 or more");
    }
    return (int) count;
  }

  private long number(String name, long otherwise) {
    String text = text(name);
    try {
      return text == null ? otherwise : Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      throw mistake(name, "a whole number");
    }
  }

  private SetupException mistake(String name, String wanted) {
    return new SetupException(
        "solvi." + name + " must be " + wanted + ", not \"" + text(name) + "\"");
  }
}
