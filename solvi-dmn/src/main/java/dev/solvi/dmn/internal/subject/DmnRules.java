package dev.solvi.dmn.internal.subject;

import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.dmn.internal.model.DmnLogic;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.dmn.internal.model.DmnType;
import dev.solvi.dmn.internal.model.FeelTimes;
import dev.solvi.dmn.internal.model.FeelToken;
import dev.solvi.engine.internal.rules.TableRule;
import dev.solvi.internal.json.Sha256;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What all traces of a model share: its rules, the constants of its tests, and its nodes' digests.
 */
final class DmnRules {
  /**
   * Constants with the expression that they are held against.
   *
   * @param expression empty if it is not known
   */
  record Edges(String expression, List<Object> constants) {}

  final DmnGraph graph;
  final DmnSchema schema;
  final List<TableRule> all = new ArrayList<>();
  final List<Edges> edges = new ArrayList<>();
  final Map<DmnNode, String> digests = new HashMap<>();
  final IdentityHashMap<DmnTable.Row, DmnTable> tableOf = new IdentityHashMap<>();

  DmnRules(DmnGraph graph, DmnSchema schema) {
    this.graph = graph;
    this.schema = schema;
    for (DmnNode node : graph.closure(schema.decisions().values(), List.of())) {
      digests.put(node, Sha256.of(DmnLogic.of(node.element())).substring(0, 8));
      for (DmnTable table : node.tables()) {
        table.rows().forEach(row -> all.add(row.rule()));
        table.rows().forEach(row -> tableOf.put(row, table));
        for (int i = 0; i < table.inputs().size(); i++) {
          add(table.inputs().get(i), table.column("inputEntry", i));
        }
      }
      add(
          "",
          node.element()
              .all()
              .filter(it -> it.is("literalExpression"))
              .map(it -> it.textOf("text"))
              .toList());
    }
  }

  private void add(String expression, List<String> texts) {
    var constants = new LinkedHashSet<Object>();
    for (String text : texts) {
      for (FeelToken word : FeelToken.in(text)) {
        if (word.kind() == FeelToken.Kind.NUMBER) {
          constants.add(new BigDecimal(word.text()));
        } else if (word.kind() == FeelToken.Kind.TEXT) {
          boolean isATime =
              text.substring(0, word.start()).matches("(?s).*((date|time|duration)\\s*\\(\\s*|@)");
          constants.add(isATime ? time(word.unquoted()) : word.unquoted());
        }
      }
    }
    if (!constants.isEmpty()) {
      edges.add(new Edges(expression, List.copyOf(constants)));
    }
  }

  private static Object time(String text) {
    return Stream.of(DmnType.Kind.values())
        .flatMap(kind -> Stream.ofNullable(FeelTimes.parse(text, kind)))
        .findFirst()
        .orElse(text);
  }
}
