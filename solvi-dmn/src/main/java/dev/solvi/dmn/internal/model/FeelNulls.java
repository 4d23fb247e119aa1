package dev.solvi.dmn.internal.model;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Tells by an expression's words whether it can be meant to give null. */
public final class FeelNulls {
  /** Built-in functions that have a value for every argument that is in order. */
  private static final Set<String> TOTAL =
      Set.of(
          "date",
          "time",
          "duration",
          "number",
          "string",
          "decimal",
          "floor",
          "ceiling",
          "round up",
          "round down",
          "round half up",
          "round half down",
          "abs",
          "sqrt",
          "modulo",
          "log",
          "exp",
          "substring",
          "string length",
          "upper case",
          "lower case",
          "count",
          "not",
          "today",
          "now");

  /** Those that have one unless their list is empty. */
  private static final Set<String> OF_A_LIST = Set.of("min", "max", "sum", "mean");

  private FeelNulls() {}

  /**
   * Whether nothing but a mistake makes it null, unless it reads a null or an empty list. To take
   * the first of what a filter finds is a search, which may find nothing.
   *
   * @param isTotal tells which of the model's own functions are as plain
   */
  public static boolean isPlain(String expression, Predicate<String> isTotal) {
    List<FeelToken> words = FeelToken.in(expression);
    List<String> calls = FeelWords.calls(words);
    long filters = filtersIn(words);
    return !words.isEmpty()
        && !expression.strip().equals("-")
        && words.stream().noneMatch(word -> word.is("null"))
        && filters <= (calls.stream().allMatch(TOTAL::contains) ? 1 : 0)
        && calls.stream()
            .allMatch(it -> TOTAL.contains(it) || OF_A_LIST.contains(it) || isTotal.test(it));
  }

  /** Whether an empty list may make it null. */
  public static boolean needsElements(String expression) {
    List<FeelToken> words = FeelToken.in(expression);
    return filtersIn(words) > 0 || !TOTAL.containsAll(FeelWords.calls(words));
  }

  private static long filtersIn(List<FeelToken> words) {
    return IntStream.range(0, words.size()).filter(i -> FeelWords.opensAFilter(words, i)).count();
  }
}
