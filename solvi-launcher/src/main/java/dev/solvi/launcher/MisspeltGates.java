package dev.solvi.launcher;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Refuses a misspelt setting if the build would pass without doing what it asks for. */
public final class MisspeltGates {
  /** Each turns a check on, tightens it, says where it runs, or erases data. */
  private static final List<Option<?>> GATES =
      List.of(
          Options.BASELINE,
          Options.CASES,
          Options.CONFIDENCE_TOLERANCE,
          Options.ERASE,
          Options.FUZZ,
          Options.FUZZ_NULLS,
          Options.FUZZ_SERVICE,
          Options.FUZZ_STRICT,
          Options.HEAD,
          Options.HONESTY_TOLERANCE,
          Options.LIMITS,
          Options.MIN_COUNT,
          Options.MIN_SCORE,
          Options.PURGE,
          Options.RISK,
          Options.SPARK,
          Options.TALLIES);

  private MisspeltGates() {}

  /**
   * Takes a name that is no option.
   *
   * @param written the setting as the user wrote it
   * @throws LaunchException if one wrong, missing, extra or swapped letter makes it such a setting
   */
  public static void refuse(String name, String written) {
    refuseUnlessSet(name, written, Set.of());
  }

  /**
   * Does the same for one of the build's properties, which may be the user's own: {@code baselines}
   * is no mistake where {@code baseline} is set too.
   */
  public static void refuseUnlessSet(String name, String written, Set<String> set) {
    for (Option<?> option : GATES) {
      String gate = option.name();
      if (!set.contains(gate) && !Collections.disjoint(lessALetter(name), lessALetter(gate))) {
        throw new LaunchException(
            written + " is no parameter, so its check would not run; did you mean " + gate + "?");
      }
    }
  }

  /** Returns the name, and the name without each one of its letters, in lower case. */
  private static Set<String> lessALetter(String name) {
    String word = name.toLowerCase(Locale.ROOT);
    return Stream.concat(
            Stream.of(word),
            IntStream.range(0, word.length())
                .mapToObj(i -> word.substring(0, i) + word.substring(i + 1)))
        .collect(toSet());
  }
}
