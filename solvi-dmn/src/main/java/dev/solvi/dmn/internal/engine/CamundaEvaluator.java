package dev.solvi.dmn.internal.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.dmn.internal.model.DmnModel;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.engine.internal.subject.SubjectException;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs a model on Camunda 7, Operaton or CIB seven. */
final class CamundaEvaluator implements DmnEvaluator {
  private final DmnGraph graph;
  private final CamundaApi api;
  private final Object engine;
  private final boolean hasScripts;
  private final Map<String, Object> compiled = new HashMap<>();
  private final Map<String, DmnNode> nodes = new HashMap<>();
  private final Map<List<String>, DmnTable.Row> rows = new HashMap<>();
  private final Map<List<DmnNode>, List<DmnNode>> roots = new ConcurrentHashMap<>();

  @SuppressWarnings("ThreadLocalUsage") // each engine has its own listener
  private final ThreadLocal<@Nullable Evaluation> running = new ThreadLocal<>();

  CamundaEvaluator(DmnGraph graph, CamundaApi api) {
    this.graph = graph;
    this.api = api;
    DmnModel model = graph.main();
    if (graph.models().size() > 1) {
      throw new SubjectException(
          model.file() + " imports a model, which " + api.name() + " cannot do");
    }
    this.engine = build();
    this.hasScripts = !model.root().all().allMatch(model::isFeel);
    try {
      for (Object decision :
          (List<?>) api.get(engine, "parseDecisions", new ByteArrayInputStream(model.content()))) {
        compiled.put((String) api.get(decision, "getKey"), decision);
      }
    } catch (RuntimeException e) {
      throw new SubjectException(
          api.name() + " cannot compile " + model.file() + ": " + messageOf(e));
    }
    for (DmnNode node : model.nodes("decision")) {
      nodes.put(node.id(), node);
      node.ownTable()
          .ifPresent(
              table -> table.rows().forEach(row -> rows.put(List.of(node.id(), row.key()), row)));
    }
  }

  private Object build() {
    Object first = configuration();
    api.call(first, "init");
    Object feel = CamundaFeelGuard.around(api.get(first, "getFeelEngine"), api);
    Object configuration = configuration();
    api.call(
        configuration,
        "setFeelEngineFactory",
        api.proxy(api.type("dmn.feel.impl.FeelEngineFactory"), (self, method, none) -> feel));
    Object listener =
        api.proxy(
            api.type("dmn.engine.delegate.DmnDecisionEvaluationListener"),
            (self, method, arguments) -> {
              note(api.get(arguments[0], "getDecisionResult"));
              ((Collection<?>) api.get(arguments[0], "getRequiredDecisionResults"))
                  .forEach(this::note);
              return null;
            });
    api.call(configuration, "setCustomPostDecisionEvaluationListeners", List.of(listener));
    return api.get(configuration, "buildEngine");
  }

  private Object configuration() {
    try {
      return api.type("dmn.engine.impl.DefaultDmnEngineConfiguration")
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new SubjectException(api.name() + "'s DMN engine cannot be set up: " + messageOf(e), e);
    }
  }

  private static String messageOf(Throwable thrown) {
    Throwable cause = thrown.getCause();
    return cause == null || cause.getMessage() == null
        ? String.valueOf(thrown.getMessage())
        : messageOf(cause);
  }

  /** It passes over a decision that is neither a table nor a literal expression. */
  @Override
  public boolean runs(DmnNode decision) {
    return compiled.containsKey(decision.id());
  }

  @Override
  public boolean readsVariables() {
    return true;
  }

  @Override
  public Evaluation evaluate(List<DmnNode> asked, Map<String, @Nullable Object> given) {
    Map<String, @Nullable Object> inputs = hasScripts ? ProcessVariables.of(given) : given;
    var evaluation = new Evaluation();
    running.set(evaluation);
    try {
      for (DmnNode root : roots.computeIfAbsent(asked, this::rootsOf)) {
        try {
          api.call(engine, "evaluateDecision", requireNonNull(compiled.get(root.id())), inputs);
        } catch (RuntimeException e) {
          throw firstFailure(root, inputs, e);
        }
      }
    } finally {
      running.set(null);
    }
    return evaluation;
  }

  /** Leaves out those that another requires, as the engine evaluates them on its way. */
  private List<DmnNode> rootsOf(List<DmnNode> asked) {
    if (asked.get(0).is("decisionService")) {
      throw new SubjectException(api.name() + " has no decision services; ask for decisions");
    }
    List<DmnNode> required =
        graph.closure(
            asked.stream().flatMap(node -> graph.requiredBy(node).stream()).toList(), List.of());
    return asked.stream().filter(node -> !required.contains(node)).toList();
  }

  /** The engine does not say which of the required decisions has failed. */
  private DmnEvaluationException firstFailure(
      DmnNode root, Map<String, @Nullable Object> inputs, RuntimeException thrown) {
    for (DmnNode node : graph.closure(graph.requiredBy(root), List.of())) {
      try {
        if (compiled.containsKey(node.id())) {
          api.call(engine, "evaluateDecision", requireNonNull(compiled.get(node.id())), inputs);
        }
      } catch (RuntimeException e) {
        return new DmnEvaluationException(node, messageOf(e));
      }
    }
    return new DmnEvaluationException(root, messageOf(thrown));
  }

  private void note(Object event) {
    Evaluation evaluation = requireNonNull(running.get());
    DmnNode node = requireNonNull(nodes.get(api.get(api.get(event, "getDecision"), "getKey")));
    DmnTable table = node.ownTable().orElse(null);
    if (table == null) {
      evaluation.values.put(node, plain(api.call(event, "getOutputValue")));
      return;
    }
    var results = new ArrayList<@Nullable Object>();
    for (Object rule : (List<?>) api.get(event, "getMatchingRules")) {
      evaluation.matched.add(
          requireNonNull(rows.get(List.of(node.id(), (String) api.get(rule, "getId")))));
      var outputs = new LinkedHashMap<Object, @Nullable Object>();
      table.outputs().forEach(name -> outputs.put(name, null));
      for (Map.Entry<?, ?> output : ((Map<?, ?>) api.get(rule, "getOutputEntries")).entrySet()) {
        outputs.put(
            requireNonNullElse(output.getKey(), ""),
            plain(api.call(output.getValue(), "getValue")));
      }
      results.add(outputs.size() == 1 ? outputs.values().iterator().next() : outputs);
    }
    evaluation.values.put(
        node,
        table.aggregates()
            ? plain(api.call(event, "getCollectResultValue"))
            : table.givesAList() ? results : results.isEmpty() ? null : results.get(0));
  }

  private @Nullable Object plain(@Nullable Object typed) {
    return typed == null ? null : api.call(typed, "getValue");
  }
}
