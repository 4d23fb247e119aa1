package dev.solvi.engine.internal.explain;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.explain.model.InputGrid;
import dev.solvi.engine.internal.explain.model.ModelFindings;
import dev.solvi.engine.internal.explain.model.ModelFunctions;
import dev.solvi.engine.internal.explain.model.ModelSearch;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.subject.ClassifierModel;
import dev.solvi.engine.internal.subject.Probabilities;
import dev.solvi.engine.internal.subject.VectorDomain;
import dev.solvi.engine.internal.subject.VectorMethod;
import dev.solvi.engine.internal.variant.SearchBudget;
import dev.solvi.engine.internal.variant.VariantRun;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.InputSlot;
import dev.solvi.engine.internal.vary.NumberAxis;
import dev.solvi.engine.internal.vary.ObservedValues;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValueMatcher;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Explains a classifier's case by its label. Every call goes through the {@link VariantRunner}, so
 * a variant that hangs or takes a native library down costs no more than any other.
 */
public record ModelExplainer(
    VariantRunner runner,
    SearchSettings.Explaining settings,
    GuardedSubject subject,
    ClassifierModel model,
    Example theCase) {

  /**
   * Returns the explanation, or nothing if the label is not what the case's verdict rests on.
   *
   * @param passes how it went when it was run for real
   */
  public Optional<Explanation> explain(
      Explanation.Place place, boolean passes, List<Example> similar) {
    Map<String, AnswerValue> answers = theCase.expectation().answers();
    String key = Names.match(ClassifierModel.LABEL, answers.keySet());
    VariedInput varied = varied(subject, theCase.query().state());
    if (key == null || !(varied.original().outcome() instanceof Outcome.Answered answered)) {
      return Optional.empty();
    }

    String outcome =
        passes
            ? ""
            : String.join("; ", CaseVerdict.of(theCase, answered, subject.schema()).unmet());
    Probabilities original = model.probabilitiesIn(answered);
    JsonNode written = requireNonNull(answers.get(key)).value();
    OptionalInt expected =
        IntStream.range(0, original.classes())
            .filter(index -> ValueMatcher.EXACT.agree(written, model.label(index)))
            .findFirst();
    if (expected.isEmpty() && !outcome.isEmpty()) {
      List<String> known = IntStream.range(0, original.classes()).mapToObj(this::nameOf).toList();
      String why = JsonWriter.brief(written) + " is none of the labels " + Names.list(known);
      return Optional.of(Explanation.impossible(theCase.name(), place, outcome, why));
    }
    if (expected.isEmpty() || (original.label() == expected.getAsInt()) != passes) {
      return Optional.empty();
    }
    ModelFindings findings = search(varied, original, expected.getAsInt(), similar);
    return Optional.of(
        new ModelExplanations(
                findings, model.probabilities().vector(), model.domain(), this::nameOf)
            .explanation(
                theCase.name(), place, outcome, model.probabilities().vectorIn(varied.state())));
  }

  private ModelFindings search(
      VariedInput varied, Probabilities original, int label, List<Example> similar) {
    VectorMethod method = model.probabilities();
    double[] input = method.vectorIn(varied.state());
    var functions =
        new ModelFunctions(
            vector -> model.probabilitiesIn(answered(varied, method.state(vector, label))),
            model.hidden().map(hidden -> function(hidden, input, label)).orElse(null),
            model.gradient().map(gradient -> function(gradient, input, label)).orElse(null));
    var budget = runner.budget((long) settings.variants() * SearchBudget.CALLS_PER_VARIANT, 1);
    var grid =
        new InputGrid(
            input,
            model.domain(),
            limit(varied, method.state(input, label)),
            method.takesWholeNumbers());
    return new ModelSearch(functions, grid, original, label, budget)
        .run(varied.random(theCase.name()), similar.stream().flatMap(this::vectorOf).toList());
  }

  /**
   * Returns what the parameter's type and the goal's own ranges allow; if it is frozen, no number.
   */
  private static VectorDomain.Range limit(VariedInput varied, JsonNode state) {
    for (InputSlot slot : varied.space().slots(state)) {
      if (slot.form() instanceof NumberAxis axis) {
        return new VectorDomain.Range(axis.min().doubleValue(), axis.max().doubleValue());
      }
    }
    return new VectorDomain.Range(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  private Stream<double[]> vectorOf(Example other) {
    try {
      return Stream.of(model.probabilities().vectorIn(other.query().state()));
    } catch (IllegalArgumentException reportedAsThatCase) {
      return Stream.empty();
    }
  }

  private UnaryOperator<double[]> function(VectorMethod method, double[] input, int label) {
    VariedInput varied = varied(subject.sibling(method.subject()), method.state(input, label));
    return vector -> {
      try {
        return method.resultOf(answered(varied, method.state(vector, label)));
      } catch (IllegalArgumentException e) {
        throw new ModelFunctions.NoResult("gave no flat list of numbers");
      }
    };
  }

  private VariedInput varied(GuardedSubject callee, JsonNode state) {
    return new VariedInput(
        runner, callee, Query.of(state, theCase.query().clock()), new ObservedValues(), false);
  }

  private static Outcome.Answered answered(VariedInput varied, JsonNode state) {
    VariantRun run = varied.run(state, CoverageMonitor.Detail.BRANCHES);
    if (run.outcome() instanceof Outcome.Answered answered) {
      return answered;
    }
    throw new ModelFunctions.NoResult(
        run.outcome() instanceof Outcome.Threw threw
            ? "threw " + StackTraces.describe(threw.thrown())
            : run.outcome() instanceof Outcome.Refused refused
                ? "failed: " + refused.problem().getMessage()
                : String.valueOf(run.coverage().halt()));
  }

  private String nameOf(int label) {
    return model.label(label).asText();
  }
}
