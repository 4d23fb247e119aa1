package dev.solvi.dmn.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.dmn.internal.model.DmnModel;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnTable;
import dev.solvi.engine.internal.subject.SubjectException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kie.api.io.Resource;
import org.kie.dmn.api.core.DMNContext;
import org.kie.dmn.api.core.DMNDecisionResult;
import org.kie.dmn.api.core.DMNMessage;
import org.kie.dmn.api.core.DMNModel;
import org.kie.dmn.api.core.DMNResult;
import org.kie.dmn.api.core.DMNRuntime;
import org.kie.dmn.api.core.event.AfterEvaluateDecisionTableEvent;
import org.kie.dmn.api.core.event.DMNRuntimeEventListener;
import org.kie.dmn.core.internal.utils.DMNRuntimeBuilder;
import org.kie.internal.io.ResourceFactory;

/** Runs a model on Apache KIE. */
final class KieEvaluator implements DmnEvaluator {
  private static final Pattern DECORATION =
      Pattern.compile("^DMN: | \\((DMN id: |FEEL expression )[^()]*\\)\\s*$");

  private final DmnGraph graph;
  private final DMNRuntime runtime;
  private final DMNModel model;
  private final Map<String, DmnNode> decisions = new HashMap<>();
  private final Map<String, List<DmnTable>> tables = new HashMap<>();
  private final int ownDecisions;

  @SuppressWarnings("ThreadLocalUsage") // each runtime has its own listener
  private final ThreadLocal<@Nullable Evaluation> running = new ThreadLocal<>();

  private KieEvaluator(DmnGraph graph, DMNRuntime runtime) {
    this.graph = graph;
    this.runtime = runtime;
    this.model = runtime.getModel(graph.main().namespace(), graph.main().root().attribute("name"));
    this.ownDecisions = graph.main().nodes("decision").size();
    for (DmnNode node : graph.nodes()) {
      decisions.putIfAbsent(graph.nameOf(node), node);
      tables.computeIfAbsent(node.name(), unused -> new ArrayList<>()).addAll(node.tables());
    }
    runtime.addListener(
        new DMNRuntimeEventListener() {
          @Override
          public void afterEvaluateDecisionTable(AfterEvaluateDecisionTableEvent event) {
            noteMatches(event);
          }
        });
  }

  static DmnEvaluator of(DmnGraph graph, ClassLoader project) {
    String file = graph.main().file();
    DMNRuntime runtime;
    try {
      List<Resource> files =
          graph.models().stream()
              .map(it -> ResourceFactory.newByteArrayResource(it.content()))
              .toList();
      runtime =
          DMNRuntimeBuilder.fromDefaults()
              .setRootClassLoader(project)
              .buildConfiguration()
              .fromResources(files)
              .getOrElseThrow(IllegalStateException::new);
    } catch (RuntimeException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      throw new SubjectException("KIE cannot compile " + file + ": " + cause.getMessage());
    }
    for (DMNModel each : runtime.getModels()) {
      for (DMNMessage error : each.getMessages(DMNMessage.Severity.ERROR)) {
        String own = graph.model(each.getNamespace()).map(DmnModel::file).orElse(file);
        throw new SubjectException(
            "KIE cannot compile "
                + own
                + (error.getLine() > 0 ? ":" + error.getLine() : "")
                + ": "
                + textOf(error));
      }
    }
    if (runtime.getModel(graph.main().namespace(), graph.main().root().attribute("name")) == null) {
      throw new SubjectException(
          "KIE cannot compile " + file + "; does it have a name and a namespace?");
    }
    return new KieEvaluator(graph, runtime);
  }

  private static String textOf(DMNMessage message) {
    return DECORATION.matcher(message.getText()).replaceAll("");
  }

  @Override
  public boolean readsVariables() {
    return false;
  }

  @Override
  public Evaluation evaluate(List<DmnNode> asked, Map<String, @Nullable Object> inputs) {
    DMNContext context = runtime.newContext();
    inputs.forEach(context::set);
    var evaluation = new Evaluation();
    running.set(evaluation);
    DMNResult result;
    try {
      result =
          asked.get(0).is("decisionService")
              ? runtime.evaluateDecisionService(model, context, asked.get(0).name())
              : asked.size() == ownDecisions && graph.models().size() == 1
                  ? runtime.evaluateAll(model, context)
                  : runtime.evaluateByName(
                      model, context, asked.stream().map(DmnNode::name).toArray(String[]::new));
    } finally {
      running.set(null);
    }
    if (result.hasErrors()) {
      throw failure(result, asked.get(0));
    }
    for (DMNDecisionResult each : result.getDecisionResults()) {
      DmnNode node = decisions.get(each.getDecisionName());
      if (node != null
          && each.getEvaluationStatus() == DMNDecisionResult.DecisionEvaluationStatus.SUCCEEDED) {
        evaluation.values.put(node, each.getResult());
      }
    }
    return evaluation;
  }

  /** The first error is the cause of the others, but often only a later one names its decision. */
  private DmnEvaluationException failure(DMNResult result, DmnNode otherwise) {
    List<DMNMessage> errors = result.getMessages(DMNMessage.Severity.ERROR);
    DmnNode node =
        errors.stream()
            .flatMap(
                error -> graph.nodes().stream().filter(it -> it.id().equals(error.getSourceId())))
            .findFirst()
            .orElse(otherwise);
    return new DmnEvaluationException(node, textOf(errors.get(0)));
  }

  private void noteMatches(AfterEvaluateDecisionTableEvent event) {
    Evaluation evaluation = running.get();
    DmnTable table = tableOf(event);
    if (evaluation != null && table != null) {
      List<Integer> numbers = table.picksOneRule() ? event.getSelected() : event.getMatches();
      for (int number : requireNonNullElse(numbers, List.<Integer>of())) {
        if (number <= table.rows().size()) {
          evaluation.matched.add(table.rows().get(number - 1));
        }
      }
    }
  }

  private @Nullable DmnTable tableOf(AfterEvaluateDecisionTableEvent event) {
    List<DmnTable> candidates = tables.getOrDefault(event.getNodeName(), List.of());
    if (candidates.size() == 1) {
      return candidates.get(0);
    }
    String id = event.getDecisionTableId();
    return candidates.stream()
        .filter(
            table ->
                id != null
                    ? table.element().attribute("id").equals(id)
                    : ("." + table.name()).endsWith("." + event.getDecisionTableName()))
        .findFirst()
        .orElse(null);
  }
}
