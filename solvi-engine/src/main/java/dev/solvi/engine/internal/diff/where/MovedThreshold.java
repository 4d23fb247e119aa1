package dev.solvi.engine.internal.diff.where;

import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A cause that only moves one comparison, as {@code score >= 680 is now score >= 700} does. It
 * tells any reader that the changed decisions lie between the two numbers.
 */
record MovedThreshold(MatchResult before, MatchResult after) {
  /** A name or a call, an operator and a number, with no arithmetic on either side. */
  private static final Pattern COMPARISON =
      Pattern.compile(
          "(?:^|(?<=[(&|?:=] |\\(|return ))(?:\\w++(?:\\(\\))?\\.)*+(\\w++)(?:\\((?:[^()]|\\(\\))*+\\))?"
              + " *([<>]=?) *(-?\\d[\\d_]*+(?:\\.\\d++)?)[LlDdFf]?(?= *(?:$|[)&|?;,]))");

  static @Nullable MovedThreshold in(List<String> edits) {
    String[] sides = edits.size() == 1 ? edits.get(0).split("  is now  ", -1) : new String[0];
    if (sides.length != 2) {
      return null;
    }
    for (MatchResult before : COMPARISON.matcher(sides[0]).results().toList()) {
      for (MatchResult after : COMPARISON.matcher(sides[1]).results().toList()) {
        if (around(sides[0], before).equals(around(sides[1], after))) {
          return new MovedThreshold(before, after);
        }
      }
    }
    return null;
  }

  private static List<String> around(String code, MatchResult comparison) {
    return List.of(code.substring(0, comparison.start(2)), code.substring(comparison.end(3)));
  }

  /**
   * Returns the range between the numbers, if just one field has the name and the group is in it.
   */
  @Nullable FieldCondition range(DecisionProfiler system, CellCounts group) {
    String name = Names.key(before.group(1).replaceFirst("^get(?=[A-Z])", ""));
    List<Integer> named =
        group.fields().stream()
            .filter(field -> Names.key(lastKey(system.field(field).name())).equals(name))
            .toList();
    Thresholds numbers = system.scale.numbers;
    int from = Math.min(cut(before, numbers), cut(after, numbers));
    int to = Math.max(cut(before, numbers), cut(after, numbers));
    if (named.size() != 1 || from < 0 || from == to) {
      return null;
    }
    int field = named.get(0);
    var range =
        FieldCondition.between(
            field, from, to, numbers.describe(system.field(field).name(), from, to));
    return group.count(range) == group.total() ? range : null;
  }

  private static String lastKey(String path) {
    return path.substring(path.lastIndexOf('.') + 1).replace("()", "");
  }

  private static int cut(MatchResult comparison, Thresholds numbers) {
    boolean below = List.of("<", ">=").contains(comparison.group(2));
    return numbers.cut(
        new BigDecimal(comparison.group(3).replace("_", "")),
        below ? Thresholds.Side.BELOW : Thresholds.Side.ABOVE);
  }
}
