package dev.solvi.dmn.internal.change;

import dev.solvi.dmn.internal.change.FeelChanges.Change;
import dev.solvi.dmn.internal.model.DmnLogic;
import dev.solvi.dmn.internal.model.DmnModel;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.dmn.internal.xml.XmlDocuments;
import dev.solvi.dmn.internal.xml.XmlElement;
import dev.solvi.engine.internal.rules.RuleFile.Mutation;
import dev.solvi.engine.internal.rules.RuleFile.Mutation.Kind;
import dev.solvi.internal.json.Sha256;
import dev.solvi.internal.text.Ellipsis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The small changes to a model that its cases should notice. */
final class DmnMutations {
  private final DmnModel model;
  private final List<Mutation> mutations = new ArrayList<>();
  private final Map<String, Integer> uses = new HashMap<>();

  DmnMutations(DmnModel model) {
    this.model = model;
    for (DmnNode node : model.nodes()) {
      node.tables().forEach(table -> table.rows().forEach(row -> addRow(node, table, row)));
      node.tables().forEach(table -> addColumns(node, table));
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
            kind.equals("inputEntry")
                ? FeelChanges.ofATest(text)
                : FeelChanges.ofAResult(text, table, i)) {
          String words = table.cell(kind, i, text) + " -> " + table.cell(kind, i, change.text());
          add(
              node,
              row.key(),
              row.rule().place(),
              change.kind(),
              words,
              cell,
              List.of(cell.withText(change.text())));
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

  /** A column's heading may compute, and an output may have a default. */
  private void addColumns(DmnNode node, DmnTable table) {
    List<XmlElement> inputs = table.element().children("input");
    for (int i = 0; i < inputs.size(); i++) {
      String place = table.name() + " input " + (i + 1);
      cellOf(inputs.get(i), "inputExpression")
          .ifPresent(cell -> addExpression(node, cell, place, FeelChanges::ofItsWords));
    }
    List<XmlElement> outputs = table.element().children("output");
    for (int i = 0; i < outputs.size(); i++) {
      int column = i;
      String place = table.name() + " default of output " + (i + 1);
      cellOf(outputs.get(i), "defaultOutputEntry")
          .ifPresent(
              cell ->
                  addExpression(node, cell, place, it -> FeelChanges.ofAResult(it, table, column)));
    }
  }

  private static Optional<XmlElement> cellOf(XmlElement column, String kind) {
    return column.child(kind).flatMap(it -> it.child("text"));
  }

  private void addExpressions(DmnNode node, XmlElement element, String place) {
    if (element.is("literalExpression")) {
      element
          .child("text")
          .ifPresent(cell -> addExpression(node, cell, place, FeelChanges::ofAnExpression));
    } else if (!element.is("decisionTable")) {
      DmnLogic.children(element)
          .forEach(child -> addExpressions(node, child, DmnNode.inside(place, child)));
    }
  }

  private void addExpression(
      DmnNode node, XmlElement cell, String place, Function<String, List<Change>> changes) {
    String text = cell.text().strip();
    for (Change change : changes.apply(text)) {
      int at = Math.max(0, Arrays.mismatch(text.toCharArray(), change.text().toCharArray()) - 30);
      String words = excerpt(text, at) + " -> " + excerpt(change.text(), at);
      add(node, "", place, change.kind(), words, cell, List.of(cell.withText(change.text())));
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
}
