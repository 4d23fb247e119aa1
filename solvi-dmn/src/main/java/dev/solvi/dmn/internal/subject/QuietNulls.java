package dev.solvi.dmn.internal.subject;

import dev.solvi.dmn.internal.engine.DmnEvaluationException;
import dev.solvi.dmn.internal.engine.DmnEvaluator;
import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.dmn.internal.model.DmnLogic;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.dmn.internal.model.DmnType;
import dev.solvi.dmn.internal.model.FeelWords;
import dev.solvi.dmn.internal.xml.XmlElement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the errors that no engine reports. FEEL makes null of {@code 1 + "a"} and of a member that
 * does not exist, so a null that the model neither writes nor reads is taken for an error.
 */
record QuietNulls(DmnGraph graph, DmnSchema schema) {
  /**
   * Throws for the first such null.
   *
   * @param expected the names of the decisions that may give it
   */
  void refuse(
      DmnEvaluator.Evaluation evaluation,
      Map<String, @Nullable Object> inputs,
      List<String> expected) {
    if (!hasANull(evaluation.values, DmnType.ANY)) {
      return;
    }
    for (DmnNode node : graph.nodes()) {
      if (evaluation.values.containsKey(node)
          && hasANull(evaluation.values.get(node), DmnType.ANY)
          && !expected.contains(node.name())) {
        String expression = source(node, evaluation.values.get(node), evaluation);
        if (expression != null && !readsANull(node, evaluation, inputs)) {
          throw new DmnEvaluationException(
              node,
              DmnLogic.shown(expression)
                  + " gives null, though nothing that it reads is null; check its names and types");
        }
      }
    }
  }

  /** Returns the plain expression that has given a null, or null if there is none. */
  private static @Nullable String source(
      DmnNode node, @Nullable Object value, DmnEvaluator.Evaluation evaluation) {
    DmnTable table = node.ownTable().orElse(null);
    if (table == null) {
      String text =
          node.element().child("literalExpression").map(it -> it.textOf("text")).orElse("");
      return value == null && FeelWords.isPlain(text) ? text : null;
    }
    List<DmnTable.Row> rows =
        evaluation.matched.stream().filter(table.rows()::contains).distinct().toList();
    List<XmlElement> cells =
        rows.size() == 1 ? rows.get(0).element().children("outputEntry") : List.of();
    for (int i = 0; i < Math.min(cells.size(), table.outputs().size()); i++) {
      Object result =
          cells.size() > 1 && value instanceof Map<?, ?> map
              ? map.get(table.outputs().get(i))
              : value;
      if (result == null && FeelWords.isPlain(cells.get(i).textOf("text"))) {
        return cells.get(i).textOf("text");
      }
    }
    return null;
  }

  private boolean readsANull(
      DmnNode node, DmnEvaluator.Evaluation evaluation, Map<String, @Nullable Object> inputs) {
    List<DmnNode> required = graph.closure(graph.requiredBy(node), List.of());
    List<DmnNode> reading = Stream.concat(required.stream(), Stream.of(node)).toList();
    return required.stream()
            .anyMatch(it -> it.is("decision") && hasANull(evaluation.values.get(it), DmnType.ANY))
        || schema.inputsOf(reading, List.of()).members().entrySet().stream()
            .anyMatch(input -> hasANull(inputs.get(input.getKey()), input.getValue()));
  }

  /** A declared member that is absent is null too. */
  private static boolean hasANull(@Nullable Object value, DmnType type) {
    if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> member : map.entrySet()) {
        if (hasANull(
            member.getValue(),
            member.getKey() instanceof String name ? type.member(name) : DmnType.ANY)) {
          return true;
        }
      }
      return type.kind() == DmnType.Kind.OBJECT
          && !map.keySet().containsAll(type.members().keySet());
    }
    return value == null
        || (value instanceof List<?> list
            && list.stream().anyMatch(each -> hasANull(each, type.member(""))));
  }
}
