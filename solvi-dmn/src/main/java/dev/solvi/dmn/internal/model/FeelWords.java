package dev.solvi.dmn.internal.model;

import static java.util.stream.Collectors.joining;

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

  private static final Pattern JAVA_CLOCK =
      Pattern.compile("\"(now|currentTimeMillis|nanoTime)\\(.*\\)\"");

  private static final Pattern DRAW =
      Pattern.compile("(.* )?random number|(.*[. ])?(random|\\w*Random(Utils)?(\\..*)?)");

  private FeelWords() {}

  public static boolean readsTheTime(String expression) {
    List<FeelToken> words = FeelToken.in(expression);
    return IntStream.range(1, words.size())
        .anyMatch(i -> words.get(i - 1).is("now", "today") && words.get(i).is("("));
  }

  /** Whether it asks Java or a script's library for the time, and not FEEL. */
  public static boolean readsAnotherClock(String expression) {
    List<FeelToken> words = FeelToken.in(expression);
    return IntStream.range(0, words.size())
        .anyMatch(
            i ->
                JAVA_CLOCK.matcher(words.get(i).text()).matches()
                    || (at(words, i - 1, ".")
                        && at(words, i, "now", "currentTimeMillis", "nanoTime")
                        && at(words, i + 1, "("))
                    || (at(words, i - 1, "new", ".")
                        && at(words, i, "Date", "DateTime")
                        && at(words, i + 1, "(")
                        && at(words, i + 2, ")")));
  }

  /** Whether it asks FEEL, Java or a script's library for a random number. */
  public static boolean drawsByChance(String expression) {
    List<FeelToken> words = FeelToken.in(expression);
    return words.stream().anyMatch(word -> word.is("\"random()\"")) // a Java function's signature
        || calls(words).stream().anyMatch(DRAW.asMatchPredicate());
  }

  /** Returns the names that follow a path and a dot. They may have spaces. */
  public static List<String> membersOf(String path, String expression) {
    List<String> start = FeelToken.in(path + ".").stream().map(FeelToken::text).toList();
    List<FeelToken> words = FeelToken.in(expression);
    List<String> texts = words.stream().map(FeelToken::text).toList();
    var members = new ArrayList<String>();
    for (int from = start.size(); from < words.size(); from++) {
      int before = from - start.size() - 1;
      if (texts.subList(before + 1, from).equals(start)
          && (before < 0 || !(isAName(words.get(before)) || at(words, before, ".")))
          && isAName(words.get(from))
          && !nameEndsAt(words, from, "(")) {
        members.add(
            words.stream()
                .skip(from)
                .takeWhile(FeelWords::isAName)
                .map(FeelToken::unquoted)
                .collect(joining(" ")));
      }
    }
    return members;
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
      if (opensAFilter(words, i)) {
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
      } else if (isAName(word) && !at(words, i - 1, ".") && !nameEndsAt(words, i, "(", ":")) {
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

  /** Whether a word is the bracket of a filter or an index, and not of a list or an interval. */
  static boolean opensAFilter(List<FeelToken> words, int index) {
    return at(words, index, "[")
        && index > 0
        && (isAName(words.get(index - 1)) || at(words, index - 1, ")", "]"));
  }

  /** Returns the names of the functions that some words call. */
  static List<String> calls(List<FeelToken> words) {
    var names = new ArrayList<String>();
    var name = new StringBuilder();
    for (FeelToken word : words) {
      if (isAName(word) || word.is(".")) {
        name.append(' ').append(word.text());
      } else {
        if (word.is("(") && !name.isEmpty()) {
          names.add(name.toString().strip().replace(" . ", "."));
        }
        name.setLength(0);
      }
    }
    return names;
  }

  /** A function's name, or that of a named argument, may have several words. */
  private static boolean nameEndsAt(List<FeelToken> words, int index, String... signs) {
    int end = index;
    while (end < words.size() && isAName(words.get(end))) {
      end++;
    }
    return at(words, end, signs);
  }

  private static boolean isAName(FeelToken word) {
    return word.kind() == FeelToken.Kind.NAME && !KEYWORDS.contains(word.text());
  }

  private static boolean at(List<FeelToken> words, int index, String... wanted) {
    return index >= 0 && index < words.size() && words.get(index).is(wanted);
  }
}
