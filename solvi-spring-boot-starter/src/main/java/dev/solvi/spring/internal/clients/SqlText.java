package dev.solvi.spring.internal.clients;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.springframework.util.ConcurrentLruCache;

/**
 * A statement's text without its layout, and what it tells of itself.
 *
 * @param verb its method in {@link SqlStatements}; empty if it is none of the plain four
 * @param parameters a name for each placeholder, no two alike
 */
record SqlText(String sql, String verb, List<String> parameters) {
  private static final String QUOTED =
      "'[^']*+'|\"[^\"]*+\"|`[^`]*+`|(\\$\\w*\\$).*?\\1|/\\*.*?\\*/";
  private static final Pattern TOKEN =
      Pattern.compile(QUOTED + "|--[^\\n]*+|\\s++|[\\p{L}\\w]++|.", Pattern.DOTALL);
  private static final Set<String> CHANGING = Set.of("insert", "update", "delete", "merge");
  private static final Set<String> OPERATORS =
      Set.of("and", "or", "not", "in", "like", "ilike", "between", "is", "any", "cast");
  private static final ConcurrentLruCache<String, SqlText> PARSED =
      new ConcurrentLruCache<>(256, SqlText::parse);

  static SqlText of(String sql) {
    return PARSED.get(sql);
  }

  /** Returns the name of the placeholder that JDBC counts from 1. */
  String parameter(int index) {
    return index >= 1 && index <= parameters.size() ? parameters.get(index - 1) : "#" + index;
  }

  private static SqlText parse(String written) {
    var sql = new StringBuilder();
    var words = new ArrayList<String>();
    boolean gap = false;
    for (Matcher tokens = TOKEN.matcher(written); tokens.find(); ) {
      String token = tokens.group();
      if (token.isBlank() || token.startsWith("--")) {
        gap = !sql.isEmpty();
      } else {
        sql.append(gap ? " " : "").append(token);
        gap = false;
        if (!token.startsWith("/*")) {
          words.add(token.toLowerCase(Locale.ROOT));
        }
      }
    }
    // Dialects differ on where a text with \' ends, so its white space may be a part of a value.
    String text = written.contains("\\'") ? written.strip() : sql.toString();
    return new SqlText(text, verbOf(words), names(words));
  }

  private static String verbOf(List<String> words) {
    String first = words.stream().filter(word -> !word.equals("(")).findFirst().orElse("");
    if (Set.of("insert", "update", "delete").contains(first)) {
      return first;
    }
    boolean changes =
        IntStream.range(1, words.size())
            .anyMatch(i -> CHANGING.contains(words.get(i)) && !words.get(i - 1).matches("for|key"));
    return !changes && first.matches("select|with|values|show") ? "query" : "";
  }

  private static List<String> names(List<String> words) {
    int open = words.indexOf("(");
    int close = words.indexOf(")");
    boolean listsColumns = open > 0 && close > open && words.indexOf("values") == close + 1;
    List<String> columns =
        listsColumns
            ? words.subList(open + 1, close).stream().filter(word -> !word.equals(",")).toList()
            : List.of();
    var names = new ArrayList<String>();
    var uses = new HashMap<String, Integer>();
    boolean inValues = false;
    String latest = "value";
    int depth = 0;
    int position = 0;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (word.equals("?")) {
        String name =
            (inValues && position < columns.size() ? columns.get(position) : latest)
                .replaceAll("[\"`]", "");
        int use = uses.merge(name, 1, Integer::sum);
        names.add(use == 1 ? name : name + "#" + use);
      } else if (word.equals("(")) {
        position = depth++ == 0 ? 0 : position;
      } else if (word.equals(")")) {
        depth--;
      } else if (word.equals(",")) {
        position += depth == 1 ? 1 : 0;
      } else if (isName(word)) {
        inValues = depth == 0 ? listsColumns && i == close + 1 : inValues;
        boolean function = i + 1 < words.size() && words.get(i + 1).equals("(");
        latest = function || OPERATORS.contains(word) ? latest : word;
      }
    }
    return List.copyOf(names);
  }

  private static boolean isName(String word) {
    char first = word.charAt(0);
    return Character.isLetter(first) || first == '_' || first == '"' || first == '`';
  }
}
