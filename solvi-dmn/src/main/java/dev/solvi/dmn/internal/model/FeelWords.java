package dev.solvi.dmn.internal.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What an expression's words tell without evaluating it. */
public final class FeelWords {
  private static final Set<String> KEYWORDS =
      Set.of(
          "if",
          "then",
          "else",
          "and",
          "or",
          "in",
          "for",
          "return",
          "some",
          "every",
          "satisfies",
          "between",
          "true",
          "false",
          "null",
          "function",
          "instance",
          "partial",
          "cellInput");
  private static final Pattern FUNCTION_WITH_A_KEYWORD =
      Pattern.compile("date and time|years and months duration|get or else|instance of [\\w ]+");

  /** Built-in functions that have a value for every argument that is in order. */
  private static final Set<String> TOTAL_FUNCTIONS =
      Set.of(
          "date",
          "time",
          "duration",
          "number",
          "string",
          "decimal",
          "floor",
          "ceiling",
          "abs",
          "sqrt",
          "modulo",
          "log",
          "exp",
          "substring",
          "today",
          "now");

  private FeelWords() {}

  public static boolean readsTheTime(String expression) {
    List<FeelToken> words = FeelToken.in(expression);
    return IntStream.range(1, words.size())
        .anyMatch(i -> words.get(i - 1).is("now", "today") && words.get(i).is("("));
  }

  /** Whether nothing but a mistake makes it null, unless it reads a null. */
  public static boolean isPlain(String expression) {
    List<FeelToken> words = FeelToken.in(expression);
    for (int i = 0; i < words.size(); i++) {
      FeelToken word = words.get(i);
      if (word.is("null", "[") || (isAName(word) && at(words, i + 1, "(") && !isTotal(words, i))) {
        return false;
      }
    }
    return !words.isEmpty() && !expression.strip().equals("-");
  }

  /**
   * Returns the paths of the variables that it surely takes from outside, where no name has a
   * space. What stands in a filter may be a member of the list's elements, and is left out.
   */
  public static List<List<String>> variables(String expression) {
    List<FeelToken> words =
        FeelToken.in(FUNCTION_WITH_A_KEYWORD.matcher(expression).replaceAll("function"));
    var bound = new HashSet<String>();
    var paths = new ArrayList<List<String>>();
    for (int i = 0; i < words.size(); i++) {
      FeelToken word = words.get(i);
      if (word.is("[") && i > 0 && (isAName(words.get(i - 1)) || at(words, i - 1, ")", "]"))) {
        for (int depth = 1; depth > 0 && ++i < words.size(); ) {
          depth += at(words, i, "[") ? 1 : at(words, i, "]") ? -1 : 0;
        }
      } else if (word.is("function") && expression.contains("function")) {
        while (++i < words.size() && !at(words, i, ")")) {
          bound.add(words.get(i).unquoted());
        }
      } else if (at(words, i + 1, ":")
          || (at(words, i + 1, "in") && at(words, i - 1, "for", "some", "every", ","))) {
        bound.add(word.unquoted());
      } else if (isAName(word) && !at(words, i - 1, ".") && !namesAFunction(words, i)) {
        var path = new ArrayList<>(List.of(word.unquoted()));
        while (at(words, i + 1, ".") && i + 2 < words.size() && !at(words, i + 3, "(")) {
          i += 2;
          path.add(words.get(i).unquoted());
        }
        paths.add(path);
      }
    }
    paths.removeIf(path -> bound.contains(path.get(0)));
    return paths;
  }

  private static boolean isTotal(List<FeelToken> words, int function) {
    return TOTAL_FUNCTIONS.contains(words.get(function).text())
        && (function == 0 || !(isAName(words.get(function - 1)) || at(words, function - 1, ".")));
  }

  private static boolean namesAFunction(List<FeelToken> words, int index) {
    int end = index;
    while (end < words.size() && isAName(words.get(end))) {
      end++;
    }
    return at(words, end, "(");
  }

  private static boolean isAName(FeelToken word) {
    return word.kind() == FeelToken.Kind.NAME && !KEYWORDS.contains(word.text());
  }

  private static boolean at(List<FeelToken> words, int index, String... wanted) {
    return index >= 0 && index < words.size() && words.get(index).is(wanted);
  }
}
