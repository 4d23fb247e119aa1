package dev.solvi.engine.internal.protocol;

import java.nio.file.Path;
import java.util.List;

/** How inputs are varied, to fuzz and to explain. */
public record SearchSettings(
    Variation variation, Scope scope, Fuzzing fuzzing, Explaining explaining) {
  /** Neither fuzzes nor explains, and is otherwise the goals' default. */
  public static final SearchSettings NONE =
      new SearchSettings(
          new Variation(0, "", List.of(), List.of(), 1_000_000),
          new Scope(List.of(), List.of(), List.of(), List.of()),
          new Fuzzing(0, false, false),
          new Explaining(0, 1_000, 60, true));

  /**
   * What may change, and to what.
   *
   * @param palette the characters for texts; empty for those of their own kinds
   * @param maxSteps the calls and rounds of loops after which a variant counts as hanging
   */
  public record Variation(
      long seed, String palette, List<String> frozen, List<String> ranges, long maxSteps) {}

  /**
   * Which code is followed, besides the module's own.
   *
   * @param modules the folders or jars of the build's other modules
   * @param sources their source folders
   * @param added globs on the names of libraries' classes
   */
  public record Scope(
      List<Path> modules, List<Path> sources, List<String> added, List<String> leftOut) {}

  /**
   * The search for crashes.
   *
   * @param allNulls whether any input may be null or absent
   * @param strict whether an exception in a catalog's part is a finding
   */
  public record Fuzzing(int perCase, boolean allNulls, boolean strict) {}

  /**
   * The search for the nearest variants.
   *
   * @param count how many cases are explained at most
   * @param seconds for each of them; 0 for no limit
   */
  public record Explaining(int count, int variants, int seconds, boolean showPaths) {}

  public SearchSettings with(Variation other) {
    return new SearchSettings(other, scope, fuzzing, explaining);
  }

  public SearchSettings with(Scope other) {
    return new SearchSettings(variation, other, fuzzing, explaining);
  }

  public SearchSettings with(Fuzzing other) {
    return new SearchSettings(variation, scope, other, explaining);
  }

  public SearchSettings with(Explaining other) {
    return new SearchSettings(variation, scope, fuzzing, other);
  }
}
