package dev.solvi.dmn.internal.change;

import dev.solvi.dmn.internal.model.DmnLogic;
import dev.solvi.dmn.internal.model.DmnModel;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.dmn.internal.model.FeelToken;
import dev.solvi.dmn.internal.xml.XmlDocuments;
import dev.solvi.dmn.internal.xml.XmlElement;
import dev.solvi.engine.internal.rules.RuleFile.Mutation;
import dev.solvi.engine.internal.rules.RuleFile.Mutation.Kind;
import dev.solvi.internal.json.Sha256;
import dev.solvi.internal.text.Ellipsis;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The small changes to a model that its cases should notice. */
final class DmnMutations {
  private static final Map<String, String> OTHER_BOUNDARY =
      Map.of("<", "<=", "<=", "<", ">", ">=", ">=", ">");

  private record Change(Kind kind, String text) {}

  private final DmnModel model;
  private final List<Mutation> mutations = new ArrayList<>();
  private final Map<String, Integer> uses = new HashMap<>();

  DmnMutations(DmnModel model) {
    this.model = model;
    for (DmnNode node : model.nodes()) {
      node.tables().forEach(table -> table.rows().forEach(row -> addRow(node, table, row)));
      addExpressions(node, node.element(), node.name());
    }
  }

  List<Mutation> all() {
    return mutations;
  }

  private void addRow(DmnNode node, DmnTable table, DmnTable.Row row) {
    for (String kind : List.of("inputEntry", "outputEntry")) {
      List<XmlElement> entries = row.element().children(kind);
      for (int i = 0; i < entries.size(); i++) {
        XmlElement cell = entries.get(i).child("text").orElse(null);
        String text = cell == null ? "" : cell.text().strip();
        if (cell == null || DmnTable.matchesAll(text)) {
          continue;
        }
        for (Change change :
            kind.equals("inputEntry") ? ofATest(text) : ofAResult(text, table, i)) {
          String words = table.cell(kind, i, text) + " -> " + table.cell(kind, i, change.text);
          add(
              node,
              row.key(),
              row.rule().place(),
              change.kind,
              words,
              cell,
              List.of(cell.withText(change.text)));
        }
      }
    }
    // No engine takes a table without rules.
    if (table.rows().size() > 1) {
      add(
          node,
          row.key(),
          row.rule().place(),
          Kind.RULE,
          "the rule is dropped",
          row.element(),
          List.of());
    }
  }

  private void addExpressions(DmnNode node, XmlElement element, String place) {
    if (element.is("literalExpression")) {
      element.child("text").ifPresent(cell -> addExpression(node, cell, place));
    } else if (!element.is("decisionTable")) {
      DmnLogic.children(element)
          .forEach(child -> addExpressions(node, child, DmnNode.inside(place, child)));
    }
  }

  private void addExpression(DmnNode node, XmlElement cell, String place) {
    String text = cell.text().strip();
    for (Change change : ofAnExpression(text)) {
      int at = Math.max(0, Arrays.mismatch(text.toCharArray(), change.text.toCharArray()) - 30);
      String words = excerpt(text, at) + " -> " + excerpt(change.text, at);
      add(node, "", place, change.kind, words, cell, List.of(cell.withText(change.text)));
    }
  }

  private static String excerpt(String text, int from) {
    return (from > 0 ? "..." : "") + Ellipsis.after(60, DmnLogic.shown(text.substring(from)));
  }

  private void add(
      DmnNode node,
      String row,
      String place,
      Kind kind,
      String words,
      XmlElement old,
      List<XmlElement> others) {
    String key =
        kind.name().toLowerCase(Locale.ROOT) + "-" + Sha256.of(row + " " + words).substring(0, 6);
    int use = uses.merge(node.name() + key, 1, Integer::sum);
    mutations.add(
        new Mutation(
            node.name(),
            use == 1 ? key : key + "-" + use,
            kind,
            old.line(),
            place + ": " + words,
            () -> XmlDocuments.write(model.root().replacing(old, others))));
  }

  /** Moves each boundary and drops each alternative. A test that has neither is dropped itself. */
  private static List<Change> ofATest(String text) {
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
  private static List<Change> ofAResult(String text, DmnTable table, int column) {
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

  private static List<Change> ofAnExpression(String text) {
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
    return changes.isEmpty() && !words.isEmpty() && !text.equals("null")
        ? List.of(new Change(Kind.RESULT, "null"))
        : changes;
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
