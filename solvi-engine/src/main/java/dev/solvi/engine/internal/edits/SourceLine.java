package dev.solvi.engine.internal.edits;

import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A line of Java or Kotlin as tokens, from which the expression around an edit can be cut. */
final class SourceLine {
  private static final Pattern TOKEN =
      Pattern.compile(
          "//.*|/\\*.*?\\*/|\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'"
              + "|\\d[\\w.]*|[\\w$]+|&&|\\|\\||->|::|[-+*/%<>=!&|^]=|\\S");
  private static final Set<String> STATEMENT_ENDS = Set.of(";", "{", "}");
  private static final Set<String> OPERAND_ENDS =
      Set.of(";", "{", "}", "&&", "||", "?", ":", ",", "->", "=", "return", "else");
  private static final int WIDE = 70;

  private final String text;
  private final List<MatchResult> matches;
  final List<String> tokens;

  SourceLine(String text) {
    this.text = text;
    this.matches =
        TOKEN.matcher(text).results().filter(token -> !token.group().matches("/[/*].*")).toList();
    this.tokens = matches.stream().map(MatchResult::group).toList();
  }

  /** Returns the index of a name or a literal within a range of tokens, or -1. */
  int find(String word, int from, int to) {
    for (int i = from; i < to && !word.isEmpty(); i++) {
      if (plain(tokens.get(i)).equals(plain(word))) {
        return i;
      }
    }
    return -1;
  }

  /** Returns the text with another word in the place of one that it has. */
  String replacing(String word, String other) {
    MatchResult at = matches.get(find(word, 0, tokens.size()));
    String head = text.substring(0, at.start());
    return (word.startsWith("-") ? head.replaceFirst("-\\s*$", "") : head)
        + other
        + text.substring(at.end());
  }

  int count(String word) {
    return (int) tokens.stream().filter(token -> plain(token).equals(plain(word))).count();
  }

  boolean has(String word) {
    return find(word, 0, tokens.size()) >= 0;
  }

  /** Whether it holds an expression, however that is spaced. */
  boolean contains(String expression) {
    return (" " + String.join(" ", tokens) + " ")
        .contains(" " + String.join(" ", new SourceLine(expression).tokens) + " ");
  }

  /** Spells a number in one way, without its sign. */
  private static String plain(String token) {
    return token.matches("-?\\d.*")
        ? token
            .replaceAll("^-|_|[lLfFdD]$", "")
            .replaceFirst("(\\.\\d*?)0+$", "$1")
            .replaceFirst("\\.$", "")
        : token;
  }

  boolean endsAStatement() {
    return !tokens.isEmpty() && STATEMENT_ENDS.contains(tokens.get(tokens.size() - 1));
  }

  /** Returns the smallest expression around some tokens that says more than one value. */
  String around(int from, int to) {
    int start = start(from, to, OPERAND_ENDS);
    int end = end(start, to, OPERAND_ENDS);
    if (end - start > 2) {
      return text(start, end);
    }
    int open = start(from, to, STATEMENT_ENDS) - 1;
    if (open >= 0 && tokens.get(open).equals("(")) {
      int callStart = start(open, open, OPERAND_ENDS);
      String call = text(callStart, end(callStart, open + 1, OPERAND_ENDS));
      if (call.length() <= WIDE) {
        return call;
      }
    }
    int first = open + 1;
    boolean assigned = start > 1 && tokens.get(start - 1).equals("=");
    String statement = text(assigned ? start - 2 : first, end(first, to, STATEMENT_ENDS));
    return statement.isEmpty() || (statement.length() > WIDE && end > start)
        ? text(start, end)
        : statement;
  }

  /** Returns the statement around a token, as far as it is on this line. */
  String statement(int at) {
    int start = at;
    while (start > 0 && !STATEMENT_ENDS.contains(tokens.get(start - 1))) {
      start--;
    }
    return text(start, end(start, at, STATEMENT_ENDS));
  }

  /** Goes left to a stop or an open bracket, past any that the range itself closes. */
  private int start(int from, int to, Set<String> stops) {
    int depth = 0;
    int start = to;
    for (; start > 0; start--) {
      String token = tokens.get(start - 1);
      if (start <= from && depth == 0 && (stops.contains(token) || nesting(token) > 0)) {
        break;
      }
      depth = Math.max(0, depth - nesting(token));
    }
    return start;
  }

  private int end(int start, int atLeast, Set<String> stops) {
    int depth = 0;
    int end = start;
    for (; end < tokens.size(); end++) {
      String token = tokens.get(end);
      if (end >= atLeast && depth == 0 && (stops.contains(token) || nesting(token) < 0)) {
        break;
      }
      depth = Math.max(0, depth + nesting(token));
    }
    return end;
  }

  private static int nesting(String token) {
    return token.equals("(") || token.equals("[")
        ? 1
        : token.equals(")") || token.equals("]") ? -1 : 0;
  }

  private String text(int from, int to) {
    int last = to > from && tokens.get(to - 1).equals(",") ? to - 2 : to - 1;
    return from > last ? "" : text.substring(matches.get(from).start(), matches.get(last).end());
  }

  /** Returns it without comments and a closing semicolon or brace. */
  @Override
  public String toString() {
    return text(0, tokens.size() - (endsAStatement() ? 1 : 0));
  }
}
