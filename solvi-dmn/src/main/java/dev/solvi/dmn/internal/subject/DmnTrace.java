package dev.solvi.dmn.internal.subject;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.dmn.internal.engine.DmnEvaluator;
import dev.solvi.dmn.internal.model.DmnLogic;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.dmn.internal.xml.XmlElement;
import dev.solvi.engine.internal.rules.RuleEdit;
import dev.solvi.engine.internal.rules.RuleTrace;
import dev.solvi.engine.internal.rules.TableRule;
import dev.solvi.internal.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one decision went through a model. Its note has, for each node that took part, the digest of
 * its logic, and the cells of the rules that matched.
 */
record DmnTrace(
    DmnRules rules, Map<String, @Nullable Object> inputs, DmnEvaluator.Evaluation evaluation)
    implements RuleTrace {
  private static final String LOGIC = "logic";
  private static final String MATCHED = "matched";

  /** A table that a loop calls may match many rules. */
  private static final int MAX_NOTED = 20;

  @Override
  public List<TableRule> all() {
    return rules.all;
  }

  @Override
  public List<TableRule> matched() {
    return evaluation.matched.stream()
        .filter(rules.tableOf::containsKey)
        .map(DmnTable.Row::rule)
        .toList();
  }

  @Override
  public List<RuleTrace.Compared> comparisons() {
    var known = new HashMap<>(inputs);
    evaluation.values.forEach(
        (node, value) -> {
          List<String> names = rules.schema.variablesOf(node);
          names.forEach(
              name ->
                  known.put(
                      name,
                      names.size() > 1 && value instanceof Map<?, ?> map ? map.get(name) : value));
        });
    return rules.edges.stream()
        .map(edges -> new RuleTrace.Compared(valueOf(edges.expression(), known), edges.constants()))
        .toList();
  }

  /** Returns the value of a name or a path; null for any other expression. */
  private static @Nullable Object valueOf(String expression, Map<?, ?> known) {
    Object value = known.get(expression);
    for (int dot = expression.indexOf('.');
        value == null && dot > 0;
        dot = expression.indexOf('.', dot + 1)) {
      if (known.get(expression.substring(0, dot)) instanceof Map<?, ?> inner) {
        value = valueOf(expression.substring(dot + 1), inner);
      }
    }
    return value instanceof Map || value instanceof List ? null : value;
  }

  @Override
  public JsonNode note() {
    ObjectNode note = Json.object();
    ObjectNode logic = note.putObject(LOGIC);
    List<DmnNode> evaluated =
        rules.graph.nodes().stream().filter(evaluation.values::containsKey).toList();
    for (DmnNode node : rules.graph.closure(evaluated, List.of())) {
      if (!node.is("inputData")) {
        logic.put(rules.graph.nameOf(node), rules.digests.get(node));
      }
    }
    ObjectNode matched = note.putObject(MATCHED);
    for (DmnTable.Row row : evaluation.matched) {
      DmnTable table = rules.tableOf.get(row);
      if (table != null) {
        ObjectNode rows =
            matched.get(table.name()) instanceof ObjectNode own
                ? own
                : matched.putObject(table.name());
        if (rows.size() < MAX_NOTED) {
          rows.set(row.key(), Json.array(row.cells()));
        }
      }
    }
    return note;
  }

  @Override
  public List<RuleEdit> editsSince(JsonNode note, String question, Predicate<String> mayDiffer) {
    DmnNode asked = rules.schema.decisions().get(question);
    // What a decision with the same answer requires has no part in the change.
    List<DmnNode> same =
        rules.schema.decisions().entrySet().stream()
            .filter(each -> asked != null && !mayDiffer.test(each.getKey()))
            .map(Map.Entry::getValue)
            .toList();
    var edits = new ArrayList<RuleEdit>();
    for (DmnNode node : rules.graph.closure(asked == null ? List.of() : List.of(asked), same)) {
      JsonNode then = note.path(LOGIC).path(rules.graph.nameOf(node));
      if (!node.is("inputData")
          && !same.contains(node)
          && !then.asText().equals(rules.digests.get(node))) {

        int known = edits.size();
        for (DmnTable table : node.tables()) {
          addEdits(node, table, note.path(MATCHED).path(table.name()), edits);
        }
        // An edit further up may be why another rule matches here.
        if (edits.isEmpty() || (edits.size() == known && !then.isTextual())) {
          edits.add(unexplained(node, then.isTextual(), note));
        }
      }
    }
    return edits;
  }

  private void addEdits(DmnNode node, DmnTable table, JsonNode then, List<RuleEdit> edits) {
    for (Map.Entry<String, JsonNode> old : Json.members(then)) {
      List<String> cells = Json.texts(old.getValue());
      if (table.rows().stream().noneMatch(row -> row.cells().equals(cells))) {
        edits.add(
            table.rows().stream()
                .filter(row -> row.key().equals(old.getKey()))
                .findFirst()
                .map(row -> edited(node, row, cells))
                .orElseGet(
                    () ->
                        edit(
                            node,
                            0,
                            table.name() + " rule " + old.getKey(),
                            String.join("; ", cells),
                            "")));
      }
    }
  }

  private static RuleEdit edited(DmnNode node, DmnTable.Row row, List<String> old) {
    List<XmlElement> texts = DmnLogic.expressions(row.element()).toList();
    int line =
        IntStream.range(0, Math.min(texts.size(), row.cells().size()))
            .filter(i -> !old.contains(row.cells().get(i)))
            .map(i -> texts.get(i).line())
            .findFirst()
            .orElse(row.rule().line());
    return edit(
        node, line, row.rule().place(), without(old, row.cells()), without(row.cells(), old));
  }

  /** The note has no cells of a rule that did not match then, and no text of an expression. */
  private RuleEdit unexplained(DmnNode node, boolean existed, JsonNode note) {
    for (DmnTable table : existed ? node.tables() : List.<DmnTable>of()) {
      for (DmnTable.Row row : table.rows()) {
        if (evaluation.matched.contains(row)
            && !note.path(MATCHED).path(table.name()).has(row.key())) {
          String words =
              row.rule().place()
                  + " now matches: "
                  + row.rule().cells()
                  + "; solvi.against shows the edit";
          return edit(node, row.rule().line(), words, "", "");
        }
      }
    }
    String words = node.name() + (existed ? " changed; solvi.against shows how" : " is new");
    return edit(node, node.element().line(), words, "", "");
  }

  private static String without(List<String> cells, List<String> others) {
    return cells.stream().filter(cell -> !others.contains(cell)).collect(joining("; "));
  }

  private static RuleEdit edit(DmnNode node, int line, String place, String before, String after) {
    return new RuleEdit(node.model().file(), node.name(), line, place, before, after, false);
  }
}
