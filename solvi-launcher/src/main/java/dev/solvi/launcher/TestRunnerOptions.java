package dev.solvi.launcher;

import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.SearchSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code test}, for a front end that runs the cases in its own JVM. A method throws
 * a {@link LaunchException} if a value that it reads is badly written.
 */
public final class TestRunnerOptions {
  private final OptionValues values;

  /**
   * Reads the parameters.
   *
   * @param parameters gives the text for a name such as {@code solvi.seed}; a blank one is none
   * @param explains whether failures are explained where no parameter says so
   */
  public TestRunnerOptions(Function<String, Optional<String>> parameters, boolean explains) {
    var given = new HashMap<Option<?>, String>();
    for (Option<?> option : Options.of(Goal.TEST)) {
      parameters
          .apply(option.toString())
          .filter(text -> !text.isBlank())
          .ifPresent(text -> given.put(option, text));
    }
    Path here = Path.of("").toAbsolutePath();
    this.values =
        new OptionValues(
            Goal.TEST,
            given,
            explains ? Map.of() : Map.of(Options.EXPLAIN, List.of("0")),
            new ModuleLayout("", here, here, List.of(), List.of(), here));
  }

  /** Any text but true skips nothing, as no test is there yet that could fail for it. */
  public boolean skip() {
    return "true".equalsIgnoreCase(values.commandLineText(Options.SKIP));
  }

  public @Nullable String filter() {
    return values.find(Options.FILTER);
  }

  public boolean allowLive() {
    return values.get(Options.ALLOW_LIVE);
  }

  public List<String> showValues() {
    return values.get(Options.SHOW_VALUES);
  }

  public ModuleBoundary boundary() {
    return SubjectOptions.boundary(values);
  }

  /** Returns how to fuzz and explain, given the classes of the build's other modules. */
  public SearchSettings search(List<Path> otherModules) {
    var siblings = new SearchSettings.Scope(otherModules, List.of(), List.of(), List.of());
    return new SearchOptions(values, siblings).forTest();
  }
}
