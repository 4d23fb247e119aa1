package dev.solvi.dmn.internal.model;

import dev.solvi.dmn.internal.xml.XmlElement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A model with those that it imports, and which of their nodes requires which. Immutable. */
public final class DmnGraph {
  private final List<DmnModel> models;
  private final Map<DmnNode, List<DmnNode>> required = new HashMap<>();

  /** Takes the main model first. */
  public DmnGraph(List<DmnModel> models) {
    this.models = models;
    for (DmnNode node : nodes()) {
      required.put(
          node,
          referredToBy(
              node, "requiredInput", "requiredDecision", "requiredKnowledge", "outputDecision"));
    }
  }

  public DmnModel main() {
    return models.get(0);
  }

  public List<DmnModel> models() {
    return models;
  }

  public List<DmnNode> nodes() {
    return models.stream().flatMap(model -> model.nodes().stream()).toList();
  }

  public Optional<DmnModel> model(String namespace) {
    return models.stream().filter(model -> model.namespace().equals(namespace)).findFirst();
  }

  /**
   * Follows a node's references of some kinds. One that leads nowhere is the engine's to report.
   */
  public List<DmnNode> referredToBy(DmnNode node, String... kinds) {
    var found = new ArrayList<DmnNode>();
    for (String href : node.references(kinds)) {
      int mark = href.lastIndexOf('#');
      Optional<DmnModel> model =
          mark <= 0 ? Optional.of(node.model()) : model(href.substring(0, mark));
      model.stream()
          .flatMap(it -> it.nodes().stream())
          .filter(other -> other.id().equals(href.substring(mark + 1)))
          .findFirst()
          .ifPresent(found::add);
    }
    return found;
  }

  public List<DmnNode> requiredBy(DmnNode node) {
    return required.getOrDefault(node, List.of());
  }

  /**
   * Returns some nodes with all that they require, each after what it requires.
   *
   * @param given the nodes whose values are supplied, so that they require nothing
   */
  public List<DmnNode> closure(Collection<DmnNode> roots, Collection<DmnNode> given) {
    var ordered = new ArrayList<DmnNode>();
    var seen = new HashSet<DmnNode>();
    roots.forEach(root -> visit(root, given, seen, ordered));
    return ordered;
  }

  private void visit(
      DmnNode node, Collection<DmnNode> given, Set<DmnNode> seen, List<DmnNode> ordered) {
    if (seen.add(node)) {
      if (!given.contains(node)) {
        requiredBy(node).forEach(other -> visit(other, given, seen, ordered));
      }
      ordered.add(node);
    }
  }

  /** Returns a node's name after those of the imports through which the main model sees it. */
  public List<String> pathOf(DmnNode node) {
    var paths = new HashMap<>(Map.of(main(), List.<String>of()));
    for (DmnModel model : models) {
      for (XmlElement each : model.imports()) {
        var path = new ArrayList<>(paths.getOrDefault(model, List.of()));
        if (!each.attribute("name").isEmpty()) {
          path.add(each.attribute("name"));
        }
        model(each.attribute("namespace")).ifPresent(other -> paths.putIfAbsent(other, path));
      }
    }
    return Stream.concat(
            paths.getOrDefault(node.model(), List.of()).stream(), Stream.of(node.name()))
        .toList();
  }

  public String nameOf(DmnNode node) {
    return node.model().equals(main()) ? node.name() : String.join(".", pathOf(node));
  }
}
