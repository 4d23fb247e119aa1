package dev.solvi.dmn.internal.subject;

import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.dmn.internal.model.DmnLogic;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.dmn.internal.model.FeelNulls;
import dev.solvi.dmn.internal.xml.XmlElement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the expressions behind a null in a decision's value, if none of them can mean one. */
record NullSources(DmnGraph graph, DmnNode node, List<DmnTable.Row> matched) {
  /** Returns nothing if the model may mean the null. */
  List<String> of(@Nullable Object value) {
    return node.ownTable()
        .map(table -> inATable(table, value))
        .orElseGet(() -> inABox(node.element(), value));
  }

  private List<String> inATable(DmnTable table, @Nullable Object value) {
    List<?> results =
        table.givesAList() && value instanceof List<?> list
            ? list
            : Collections.singletonList(value);
    for (int i = 0; i < table.outputs().size(); i++) {
      int column = i;
      String name = table.outputs().get(column);
      List<String> cells =
          table.rows().stream()
              .filter(matched::contains)
              .flatMap(row -> row.element().children("outputEntry").stream().skip(column).limit(1))
              .map(cell -> cell.textOf("text"))
              .toList();
      boolean several = table.outputs().size() > 1;
      if (results.stream()
              .anyMatch(it -> (several && it instanceof Map<?, ?> map ? map.get(name) : it) == null)
          && !cells.isEmpty()
          && cells.stream().allMatch(this::isPlain)) {
        return cells;
      }
    }
    return List.of();
  }

  /** Takes a decision or an entry of a context. Later entries may just pass a null on. */
  private List<String> inABox(XmlElement holder, @Nullable Object value) {
    List<XmlElement> entries =
        holder.child("context").map(it -> it.children("contextEntry")).orElse(List.of());
    if (value instanceof Map<?, ?> map
        && !entries.isEmpty()
        && entries.stream().allMatch(entry -> entry.child("variable").isPresent())) {
      for (XmlElement entry : entries) {
        Object member = map.get(entry.child("variable").orElseThrow().attribute("name"));
        if (QuietNulls.hasANull(member)) {
          // What it reads of another entry may be an empty list.
          return map.containsValue(List.of()) ? List.of() : inABox(entry, member);
        }
      }
      return List.of();
    }
    return isPlain(holder)
            && graph.requiredBy(node).stream().allMatch(it -> !isInvoked(it, holder) || isTotal(it))
        ? DmnLogic.expressions(holder).map(XmlElement::text).toList()
        : List.of();
  }

  private boolean isInvoked(DmnNode function, XmlElement holder) {
    return holder
        .all()
        .filter(it -> it.is("invocation"))
        .flatMap(it -> it.child("literalExpression").stream())
        .anyMatch(it -> it.textOf("text").equals(graph.nameOf(function)));
  }

  /** A table may match nothing, a box that filters may find nothing, and Java may do anything. */
  private boolean isPlain(XmlElement holder) {
    List<String> texts = DmnLogic.expressions(holder).map(XmlElement::text).toList();
    return holder
            .all()
            .noneMatch(
                it ->
                    List.of("decisionTable", "filter", "functionDefinition").contains(it.name())
                        || it.attribute("kind").matches("Java|PMML")
                        || (it.is("literalExpression") && it.child("text").isEmpty())
                        || (it.is("binding") && DmnLogic.children(it).size() < 2))
        && !texts.isEmpty()
        && texts.stream().allMatch(this::isPlain)
        && (texts.size() == 1 || isPlain(String.join("\n+ ", texts)));
  }

  private boolean isPlain(String expression) {
    return FeelNulls.isPlain(
        expression,
        name ->
            graph.requiredBy(node).stream()
                .anyMatch(it -> graph.nameOf(it).equals(name) && isTotal(it)));
  }

  /** One that calls others is not looked into. */
  private boolean isTotal(DmnNode function) {
    return function.is("businessKnowledgeModel")
        && graph.requiredBy(function).isEmpty()
        && new NullSources(graph, function, matched).isPlain(function.element());
  }
}
