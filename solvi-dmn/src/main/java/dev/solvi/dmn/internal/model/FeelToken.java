package dev.solvi.dmn.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word of an expression. Only the engine knows what they mean together. */
public record FeelToken(Kind kind, String text, int start) {
  private static final Pattern WORD =
      Pattern.compile(
          "(?<comment>//[^\\n]*+|/\\*[\\s\\S]*?\\*/)|(?<text>\"(?:[^\"\\\\]++|\\\\.)*+\")"
              + "|(?<number>\\d++(?:\\.\\d++)?|(?<![.\\w])\\.\\d++)"
              + "|(?<name>[\\p{L}_][\\p{L}\\p{N}_]*+|`[^`]*+`)|[<>!]=|->|\\.\\.|\\*\\*|\\S");
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\"'\\\\])");

  /** What sort of word it is. */
  public enum Kind {
    TEXT,
    NUMBER,
    NAME,
    SIGN
  }

  /** Splits an expression, and drops its comments. A minus before a number may belong to it. */
  public static List<FeelToken> in(String expression) {
    var tokens = new ArrayList<FeelToken>();
    for (Matcher word = WORD.matcher(expression); word.find(); ) {
      Kind kind =
          word.group("text") != null
              ? Kind.TEXT
              : word.group("number") != null
                  ? Kind.NUMBER
                  : word.group("name") != null ? Kind.NAME : Kind.SIGN;
      int last = tokens.size() - 1;
      if (kind == Kind.NUMBER && endsInASign(tokens) && tokens.get(last).end() == word.start()) {
        tokens.set(last, new FeelToken(kind, "-" + word.group(), word.start() - 1));
      } else if (word.group("comment") == null) {
        tokens.add(new FeelToken(kind, word.group(), word.start()));
      }
    }
    return tokens;
  }

  private static boolean endsInASign(List<FeelToken> tokens) {
    int last = tokens.size() - 1;
    return last >= 0
        && tokens.get(last).is("-")
        && (last == 0
            || (tokens.get(last - 1).kind == Kind.SIGN && !tokens.get(last - 1).is(")", "]", "}")));
  }

  public int end() {
    return start + text.length();
  }

  public boolean is(String... words) {
    return List.of(words).contains(text);
  }

  /** Returns a text or a name without its quotes. */
  public String unquoted() {
    return kind == Kind.TEXT || (kind == Kind.NAME && text.startsWith("`"))
        ? ESCAPE.matcher(text.substring(1, text.length() - 1)).replaceAll("$1")
        : text;
  }

  /** Returns the expression with something else in this word's place. */
  public String replacedIn(String expression, String other) {
    return expression.substring(0, start) + other + expression.substring(end());
  }
}
