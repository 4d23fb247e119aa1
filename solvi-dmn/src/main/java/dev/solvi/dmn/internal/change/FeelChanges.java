package dev.solvi.dmn.internal.change;

import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.dmn.internal.model.FeelToken;
import dev.solvi.engine.internal.rules.RuleFile.Mutation.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The small changes to the text of one cell or expression. */
final class FeelChanges {
  private static final Map<String, String> OTHER_BOUNDARY =
      Map.of("<", "<=", "<=", "<", ">", ">=", ">=", ">");

  private static final Pattern NEGATED =
      Pattern.compile("not\\s*\\(((?:[^()\"]++|\"[^\"]*+\")++)\\)");

  record Change(Kind kind, String text) {}

  private FeelChanges() {}

  /** Moves each boundary and drops each alternative. A test that has neither is dropped itself. */
  static List<Change> ofATest(String text) {
    Matcher negated = NEGATED.matcher(text);
    if (negated.matches()) {
      return ofATest(negated.group(1).strip()).stream()
          .map(it -> it.text.equals("-") ? it : new Change(it.kind, "not(" + it.text + ")"))
          .toList();
    }
    List<FeelToken> words = FeelToken.in(text);
    List<Change> changes = boundaries(text, words);
    var commas = new ArrayList<FeelToken>();
    int depth = 0;
    for (FeelToken word : words) {
      depth += word.is("(") ? 1 : word.is(")") ? -1 : 0;
      if (word.is(",") && depth <= 0 && !text.contains("[")) {
        commas.add(word);
      }
    }
    for (int i = 0; i <= commas.size() && !commas.isEmpty(); i++) {
      int from = i == 0 ? 0 : commas.get(i - 1).start();
      int to =
          i == 0 ? commas.get(0).end() : i == commas.size() ? text.length() : commas.get(i).start();
      changes.add(new Change(Kind.GUARD, (text.substring(0, from) + text.substring(to)).strip()));
    }
    return changes.isEmpty() ? List.of(new Change(Kind.GUARD, "-")) : changes;
  }

  private static List<Change> boundaries(String text, List<FeelToken> words) {
    var changes = new ArrayList<Change>();
    for (int i = 0; i < words.size(); i++) {
      FeelToken word = words.get(i);
      String other = OTHER_BOUNDARY.get(word.text());
      if (other != null) {
        changes.add(new Change(Kind.BOUNDARY, word.replacedIn(text, other)));
      } else if (word.is("..")) {
        FeelToken opens = bracket(words, i, -1);
        FeelToken closes = bracket(words, i, 1);
        if (opens != null && closes != null) {
          changes.add(new Change(Kind.BOUNDARY, opens.replacedIn(text, opens.is("[") ? "(" : "[")));
          changes.add(
              new Change(Kind.BOUNDARY, closes.replacedIn(text, closes.is("]") ? ")" : "]")));
        }
      }
    }
    return changes;
  }

  /** Returns one end of an interval, looking past a call such as {@code date("2026-01-31")}. */
  private static @Nullable FeelToken bracket(List<FeelToken> words, int dots, int step) {
    int depth = 0;
    for (int i = dots + step; i >= 0 && i < words.size(); i += step) {
      FeelToken word = words.get(i);
      if (word.is(step > 0 ? "(" : ")")) {
        depth++;
      } else if (word.is("(", ")", "[", "]") && depth-- == 0) {
        return word;
      }
    }
    return null;
  }

  /** A text gives way to another of its column, as the column may allow no others. */
  static List<Change> ofAResult(String text, DmnTable table, int column) {
    List<FeelToken> words = FeelToken.in(text);
    if (words.size() == 1 && words.get(0).kind() != FeelToken.Kind.NAME) {
      Optional<String> neighbour =
          table.column("outputEntry", column).stream()
              .filter(
                  other -> text.startsWith("\"") && other.startsWith("\"") && !other.equals(text))
              .findFirst();
      String other = neighbour.orElseGet(() -> otherConstant(words.get(0)));
      return other == null ? List.of() : List.of(new Change(Kind.RESULT, other));
    }
    return ofAnExpression(text);
  }

  static List<Change> ofAnExpression(String text) {
    List<Change> changes = ofItsWords(text);
    return changes.isEmpty() && !FeelToken.in(text).isEmpty() && !text.equals("null")
        ? List.of(new Change(Kind.RESULT, "null"))
        : changes;
  }

  /** Changes each comparison and each constant. */
  static List<Change> ofItsWords(String text) {
    List<FeelToken> words = FeelToken.in(text);
    List<Change> changes = boundaries(text, words);
    for (int i = 0; i < words.size(); i++) {
      String other = otherConstant(words.get(i));
      // A text in a call, as in date("2026-01-31"), has a syntax of its own.
      boolean parsed =
          words.get(i).kind() == FeelToken.Kind.TEXT && i > 0 && words.get(i - 1).is("(", "@");
      if (other != null && !parsed) {
        changes.add(
            new Change(
                words.size() == 1 ? Kind.RESULT : Kind.CONSTANT,
                words.get(i).replacedIn(text, other)));
      }
    }
    return changes;
  }

  private static @Nullable String otherConstant(FeelToken word) {
    return switch (word.kind()) {
      case NUMBER -> {
        BigDecimal number = new BigDecimal(word.text());
        yield number.add(number.ulp()).toPlainString();
      }
      case TEXT -> word.text().substring(0, word.text().length() - 1) + "?\"";
      case NAME -> word.is("true") ? "false" : word.is("false") ? "true" : null;
      case SIGN -> null;
    };
  }
}
