package dev.solvi.dmn.internal.subject;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.dmn.internal.change.DmnFormat;
import dev.solvi.dmn.internal.engine.DmnEvaluator;
import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.dmn.internal.model.DmnLogic;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.dmn.internal.model.DmnType;
import dev.solvi.dmn.internal.model.FeelToken;
import dev.solvi.dmn.internal.model.FeelWords;
import dev.solvi.dmn.internal.xml.XmlElement;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a model takes and gives. */
final class DmnSchema implements SubjectSchema {
  private final DmnGraph graph;
  private final boolean readsVariables;
  private final Map<String, DmnNode> decisions = new LinkedHashMap<>();
  private final Map<String, JavaType> questions = new LinkedHashMap<>();
  private final Map<String, JavaType> inputs;
  private final DmnReads reads;
  private final Set<String> literals = new HashSet<>();
  private final boolean readsClock;

  DmnSchema(DmnGraph graph, DmnEvaluator evaluator) {
    this.graph = graph;
    this.readsVariables = evaluator.readsVariables();
    for (DmnNode node : graph.main().nodes("decision").stream().filter(evaluator::runs).toList()) {
      // Where only ids must differ, two decisions may share a name.
      String name = decisions.containsKey(node.name()) ? node.id() : node.name();
      decisions.put(name, node);
      questions.put(name, typeOf(node).inJava());
    }
    if (decisions.isEmpty()) {
      throw new SubjectException(graph.main().file() + " has no decision that its engine can run");
    }
    List<DmnNode> all = graph.closure(decisions.values(), List.of());
    DmnType state = inputsFor(decisions.values(), List.of());
    this.inputs = state.membersInJava();
    this.readsClock = readsTheTime(all);
    this.reads = new DmnReads(state, all);
    literals.addAll(reads.names);
    graph.models().stream()
        .flatMap(model -> DmnFormat.constantsOf(model).stream())
        .filter(constant -> !constant.isNumber())
        .forEach(constant -> literals.add(constant.text()));
  }

  static boolean readsTheTime(List<DmnNode> nodes) {
    return nodes.stream()
        .flatMap(node -> node.expressions().stream())
        .anyMatch(FeelWords::readsTheTime);
  }

  Map<String, DmnNode> decisions() {
    return decisions;
  }

  /**
   * Returns the state that it takes to evaluate some nodes. A service that they call takes
   * arguments instead.
   */
  DmnType inputsFor(Collection<DmnNode> asked, List<DmnNode> given) {
    var ends = new ArrayList<>(given);
    graph.nodes().stream()
        .filter(node -> node.is("decisionService") && !asked.contains(node))
        .forEach(ends::add);
    return inputsOf(graph.closure(asked, ends), given);
  }

  /** Returns the state that some nodes read, of which some are given. */
  DmnType inputsOf(List<DmnNode> nodes, List<DmnNode> given) {
    DmnType state = DmnType.objectOf(Map.of());
    for (DmnNode node : nodes) {
      if (readsVariables) {
        state = withVariables(state, node);
      } else if (node.is("inputData") || given.contains(node)) {
        state = state.with(graph.pathOf(node), typeOf(node));
      }
    }
    return state;
  }

  /** A column that is a plain variable declares its type, and so may a box of the same name. */
  private DmnType withVariables(DmnType known, DmnNode node) {
    Set<String> provided = new HashSet<>();
    graph.closure(graph.requiredBy(node), List.of()).stream()
        .filter(other -> other.is("decision"))
        .forEach(other -> provided.addAll(variablesOf(other)));
    node.element()
        .all()
        .filter(it -> it.is("input"))
        .flatMap(it -> it.attributes().entrySet().stream())
        .filter(attribute -> attribute.getKey().endsWith("inputVariable"))
        .forEach(attribute -> provided.add(attribute.getValue()));
    DmnType state = known;
    for (XmlElement holder : node.element().all().filter(this::holdsFeel).toList()) {
      String text = holder.textOf("text");
      for (List<String> path : FeelWords.variables(text)) {
        if (!provided.contains(path.get(0))) {
          for (DmnNode input : graph.main().nodes("inputData")) {
            state =
                input.name().equals(path.get(0))
                    ? state.with(List.of(input.name()), typeOf(input))
                    : state;
          }
          boolean whole = holder.is("inputExpression") && text.equals(String.join(".", path));
          state = state.with(path, whole ? named(holder.attribute("typeRef"), node) : DmnType.ANY);
        }
      }
    }
    return state;
  }

  /** Of another language, only a plain variable is understood. */
  private boolean holdsFeel(XmlElement element) {
    return List.of("inputExpression", "inputEntry", "outputEntry", "literalExpression")
            .contains(element.name())
        && (graph.main().isFeel(element)
            || (element.is("inputExpression") && element.textOf("text").matches("[\\w.]+")));
  }

  /** Returns the names by which other decisions read a decision's results. */
  List<String> variablesOf(DmnNode decision) {
    if (!readsVariables) {
      return List.of(graph.nameOf(decision));
    }
    return decision
        .ownTable()
        .map(DmnTable::outputs)
        .orElseGet(
            () ->
                decision.element().child("variable").map(it -> it.attribute("name")).stream()
                    .toList());
  }

  private DmnType named(String typeRef, DmnNode node) {
    // Camunda's dates have a time of day.
    return readsVariables && typeRef.equals("date")
        ? DmnType.of(DmnType.Kind.DATE_TIME)
        : DmnType.named(typeRef, node.model(), graph);
  }

  private DmnType typeOf(DmnNode node) {
    DmnType declared = named(node.typeRef(), node);
    DmnTable table = node.ownTable().orElse(null);
    if (table == null
        || (declared.kind() != DmnType.Kind.ANY && !table.givesAList())
        || declared.kind() == DmnType.Kind.LIST) {
      return declared;
    } else if (table.aggregates()) {
      return DmnType.of(DmnType.Kind.NUMBER);
    }
    var outputs = new LinkedHashMap<String, DmnType>();
    table
        .element()
        .children("output")
        .forEach(it -> outputs.put(it.attribute("name"), named(it.attribute("typeRef"), node)));
    DmnType row =
        outputs.size() == 1 ? outputs.values().iterator().next() : DmnType.objectOf(outputs);
    return table.givesAList() ? row.inAList() : row;
  }

  @Override
  public Map<String, JavaType> inputs() {
    return inputs;
  }

  @Override
  public List<ValuePath> reads() {
    return reads.paths;
  }

  @Override
  public Map<String, JavaType> questions() {
    return questions;
  }

  /** A table has fixed answers if each of its rules gives a text. */
  @Override
  public List<String> options(String question) {
    DmnTable table =
        Optional.ofNullable(decisions.get(question)).flatMap(DmnNode::ownTable).orElse(null);
    if (table == null || table.outputs().size() != 1 || table.givesAList() || table.aggregates()) {
      return List.of();
    }
    var options = new LinkedHashSet<String>();
    for (String cell : table.column("outputEntry", 0)) {
      List<FeelToken> words = FeelToken.in(cell);
      if (words.size() != 1 || words.get(0).kind() != FeelToken.Kind.TEXT) {
        return List.of();
      }
      options.add(words.get(0).unquoted());
    }
    DmnLogic.expressions(table.element().children("output").get(0))
        .flatMap(text -> FeelToken.in(text.text()).stream())
        .filter(word -> word.kind() == FeelToken.Kind.TEXT)
        .forEach(word -> options.add(word.unquoted()));
    return List.copyOf(options);
  }

  @Override
  public Collection<String> knownAnswers(String question) {
    return literals;
  }

  @Override
  public Set<String> literals() {
    return literals;
  }

  @Override
  public boolean readsClock() {
    return readsClock;
  }

  @Override
  public boolean decidesQuestionsSeparately() {
    return true;
  }
}
