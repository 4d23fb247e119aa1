package dev.solvi.dmn.internal.subject;

import dev.solvi.Trace;
import dev.solvi.dmn.internal.engine.DmnEvaluationException;
import dev.solvi.dmn.internal.engine.DmnEvaluator;
import dev.solvi.dmn.internal.model.DmnGraph;
import dev.solvi.dmn.internal.model.DmnNode;
import dev.solvi.dmn.internal.model.DmnType;
import dev.solvi.dmn.internal.model.FeelWords;
import dev.solvi.engine.internal.agent.ProjectTime;
import dev.solvi.engine.internal.model.FreshValues;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.time.ChanceHooks;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A DMN model as a subject. Each decision is a question, and a step of those that require it. */
final class DmnSubject implements Subject, Steps {
  /**
   * How some questions are answered.
   *
   * @param asked what the engine is to evaluate
   * @param inputs the state that this takes
   */
  private record Plan(
      List<DmnNode> asked,
      Map<String, DmnNode> answers,
      DmnType inputs,
      boolean readsTheTime,
      boolean drawsByChance) {}

  private final DmnGraph graph;
  private final DmnEvaluator evaluator;
  private final DmnSchema schema;
  private final DmnRules rules;
  private final QuietNulls quietNulls;
  private final Map<List<String>, Plan> plans = new ConcurrentHashMap<>();

  DmnSubject(DmnGraph graph, DmnEvaluator evaluator) {
    this.graph = graph;
    this.evaluator = evaluator;
    this.schema = new DmnSchema(graph, evaluator);
    this.rules = new DmnRules(graph, schema);
    this.quietNulls = new QuietNulls(graph, schema);
    if (schema.readsClock() && !ProjectTime.reachesLibraries()) {
      throw new SubjectException(
          graph.main().file()
              + " reads the time, which solvi cannot set in this JVM; run it with -XX:+EnableDynamicAgentLoading, or make the time an input");
    }
  }

  @Override
  public Outcome decide(Query query) {
    Plan plan = plans.computeIfAbsent(query.questions(), this::plan);
    if (plan.readsTheTime && query.clock() == null) {
      throw SubjectException.about(
          "clock",
          graph.main().file()
              + " calls now() or today(), so the case or its file needs a time: \"clock\": \"2026-01-31T09:00:00+01:00\"");
    }
    if (plan.drawsByChance) {
      ChanceHooks.drawing();
    }
    NullResults allowed = NullResults.in(query.given());
    Map<String, @Nullable Object> inputs;
    try {
      inputs =
          DmnInputs.of(
              query.state(), plan.inputs, query.recorded() != null, evaluator.readsVariables());
    } catch (BindException e) {
      if (allowed.errors().isEmpty()) {
        return new Outcome.Refused(e);
      }
      // The unfit input may be what the test is about.
      inputs = DmnInputs.of(query.state(), DmnType.ANY, false, true);
    }

    DmnEvaluator.Evaluation evaluation;
    try {
      evaluation =
          allowed.errors().isEmpty()
              ? evaluator.evaluate(plan.asked, inputs)
              : oneByOne(plan, inputs, allowed);
      quietNulls.refuse(evaluation, inputs, allowed.nulls());
    } catch (DmnEvaluationException e) {
      return new Outcome.Threw(e);
    }
    var answers = new LinkedHashMap<String, AnswerValue>();
    plan.answers.forEach(
        (name, node) ->
            answers.put(name, AnswerValue.of(DmnAnswers.of(evaluation.values.get(node)))));
    return new Outcome.Answered(
        answers, Map.of(), null, FreshValues.NONE, new DmnTrace(rules, inputs, evaluation));
  }

  /** A decision that is meant to fail gives null, and does not stop the others. */
  private DmnEvaluator.Evaluation oneByOne(
      Plan plan, Map<String, @Nullable Object> inputs, NullResults allowed) {
    var all = new DmnEvaluator.Evaluation();
    for (DmnNode node : plan.asked) {
      try {
        DmnEvaluator.Evaluation one = evaluator.evaluate(List.of(node), inputs);
        all.values.putAll(one.values);
        all.matched.addAll(one.matched);
      } catch (DmnEvaluationException e) {
        if (node.is("decision") && !allowed.errors().contains(node.name())) {
          throw e;
        }
      }
    }
    return all;
  }

  private Plan plan(List<String> questions) {
    Map<String, DmnNode> decisions = schema.decisions();
    var answers = new LinkedHashMap<String, DmnNode>(questions.isEmpty() ? decisions : Map.of());
    for (String question : questions) {
      String name = Names.match(question, decisions.keySet());
      if (name == null) {
        return ofAService(question, questions.size() == 1);
      }
      answers.put(name, decisions.get(name));
    }
    return plan(List.copyOf(answers.values()), answers, List.of());
  }

  private Plan plan(List<DmnNode> asked, Map<String, DmnNode> answers, List<DmnNode> given) {
    List<DmnNode> needed = graph.closure(asked, given);
    for (DmnNode node : needed) {
      if (node.expressions().stream().anyMatch(FeelWords::readsAnotherClock)) {
        throw new SubjectException(
            "%s:%s: %s asks Java or a script for the time, which solvi cannot set; use FEEL's now() or today(), or make the time an input"
                .formatted(node.model().file(), node.element().line(), node.name()));
      }
    }
    boolean draws =
        needed.stream()
            .flatMap(node -> node.expressions().stream())
            .anyMatch(FeelWords::drawsByChance);
    return new Plan(
        asked, answers, schema.inputsFor(asked, given), DmnSchema.readsTheTime(needed), draws);
  }

  /** A service answers with its output decisions, and takes its input decisions as inputs. */
  private Plan ofAService(String question, boolean alone) {
    for (DmnNode service : graph.main().nodes("decisionService")) {
      if (service.name().equals(question)) {
        if (!alone) {
          throw SubjectException.about(
              "ask", "the decision service " + question + " must be asked alone");
        }
        var answers = new LinkedHashMap<String, DmnNode>();
        graph
            .referredToBy(service, "outputDecision")
            .forEach(node -> answers.put(node.name(), node));
        return plan(List.of(service), answers, graph.referredToBy(service, "inputDecision"));
      }
    }
    throw SubjectException.about(
        "ask",
        "\""
            + question
            + "\" is no decision of "
            + graph.main().file()
            + Names.advice(question, schema.decisions().keySet()));
  }

  @Override
  public SubjectSchema describe() {
    return schema;
  }

  @Override
  public List<Steps.Declared> steps() {
    return graph.closure(schema.decisions().values(), List.of()).stream()
        .filter(node -> !node.is("inputData"))
        .map(
            node ->
                new Steps.Declared(
                    graph.nameOf(node),
                    schema.decisions().containsValue(node) ? "rule" : "fact",
                    Stream.concat(
                            graph.requiredBy(node).stream()
                                .filter(it -> !evaluator.readsVariables() || it.is("decision"))
                                .map(graph::nameOf),
                            schema.inputsOf(List.of(node), List.of()).members().keySet().stream())
                        .toList(),
                    List.of()))
        .toList();
  }

  /** The steps of a stored decision are its answers, which do not say what they read. */
  @Override
  public boolean readsAsIn(Trace trace, String input, boolean asAWhole) {
    return false;
  }

  @Override
  public List<String> replay(Trace trace) {
    return List.of();
  }
}
