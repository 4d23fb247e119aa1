package dev.solvi.dmn.internal.subject;

import dev.solvi.dmn.internal.engine.DmnEvaluationException;
import dev.solvi.dmn.internal.engine.DmnEvaluator;
import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.dmn.internal.model.DmnLogic;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnType;
import dev.solvi.dmn.internal.model.FeelNulls;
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
    if (!hasANull(evaluation.values)) {
      return;
    }
    for (DmnNode node : graph.nodes()) {
      if (evaluation.values.containsKey(node)
          && hasANull(evaluation.values.get(node))
          && !expected.contains(node.name())) {
        List<String> sources =
            new NullSources(graph, node, evaluation.matched).of(evaluation.values.get(node));
        boolean needsElements =
            graph.closure(List.of(node), List.of()).stream()
                .filter(it -> it.equals(node) || it.is("businessKnowledgeModel"))
                .flatMap(it -> it.equals(node) ? sources.stream() : it.expressions().stream())
                .anyMatch(FeelNulls::needsElements);
        if (!sources.isEmpty() && !readsNothing(node, evaluation, inputs, needsElements)) {
          throw new DmnEvaluationException(
              node,
              (sources.size() > 1 ? "one of " : "")
                  + DmnLogic.shown(String.join("; ", sources))
                  + " gives null, though nothing that it reads is null; check its names, types and indexes");
        }
      }
    }
  }

  private boolean readsNothing(
      DmnNode node,
      DmnEvaluator.Evaluation evaluation,
      Map<String, @Nullable Object> inputs,
      boolean orEmpty) {
    List<DmnNode> required = graph.closure(graph.requiredBy(node), List.of());
    List<DmnNode> reading = Stream.concat(required.stream(), Stream.of(node)).toList();
    return required.stream()
            .anyMatch(
                it ->
                    it.is("decision") && hasANull(evaluation.values.get(it), DmnType.ANY, orEmpty))
        || schema.inputsOf(reading, List.of()).members().entrySet().stream()
            .anyMatch(input -> hasANull(inputs.get(input.getKey()), input.getValue(), orEmpty));
  }

  static boolean hasANull(@Nullable Object value) {
    return hasANull(value, DmnType.ANY, false);
  }

  /**
   * A declared member that is absent is null too.
   *
   * @param orEmpty whether an empty list counts as one
   */
  private static boolean hasANull(@Nullable Object value, DmnType type, boolean orEmpty) {
    if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> member : map.entrySet()) {
        if (hasANull(
            member.getValue(),
            member.getKey() instanceof String name ? type.member(name) : DmnType.ANY,
            orEmpty)) {
          return true;
        }
      }
      return type.kind() == DmnType.Kind.OBJECT
          && !map.keySet().containsAll(type.members().keySet());
    } else if (value instanceof List<?> list) {
      // A path such as lines.price leads through a list.
      DmnType element = type.kind() == DmnType.Kind.LIST ? type.member("") : type;
      return (orEmpty && list.isEmpty())
          || list.stream().anyMatch(each -> hasANull(each, element, orEmpty));
    }
    return value == null;
  }
}
