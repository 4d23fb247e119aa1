package dev.solvi.engine.internal.explain.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.coverage.RunMonitor;
import dev.solvi.engine.internal.explain.Explanation;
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
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Explains a classifier's case by its label. Every call goes through the lab, so a variant that
 * hangs or takes a native library down costs no more than any other.
 */
public final class ModelExplainer {
  private final VariantRunner lab;
  private final SearchSettings.Explaining settings;
  private final GuardedSubject subject;
  private final ClassifierModel model;
  private final Example theCase;

  public ModelExplainer(
      VariantRunner lab,
      SearchSettings.Explaining settings,
      GuardedSubject subject,
      ClassifierModel model,
      Example theCase) {
    this.lab = lab;
    this.settings = settings;
    this.subject = subject;
    this.model = model;
    this.theCase = theCase;
  }

  /**
   * Returns the explanation, or nothing if the label is not what the case's verdict rests on.
   *
   * @param passes how it went when it was run for real
   */
  public Optional<Explanation> explain(String place, boolean passes, List<Example> similar) {
    Map<String, AnswerValue> answers = theCase.expectation().answers();
    String key = Names.match(ClassifierModel.LABEL, answers.keySet());
    VariedInput specimen = specimen(subject, theCase.query().state());
    if (key == null || !(specimen.original().reply() instanceof Outcome.Answered reply)) {
      return Optional.empty();
    }

    String outcome =
        passes ? "" : String.join("; ", CaseVerdict.of(theCase, reply, subject.schema()).unmet());
    Probabilities original = model.probabilitiesIn(reply);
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
    ModelFindings discovery = search(specimen, original, expected.getAsInt(), similar);
    return Optional.of(
        new ModelExplanations(
                discovery, model.probabilities().vector(), model.domain(), this::nameOf)
            .explanation(
                theCase.name(), place, outcome, model.probabilities().vectorIn(specimen.state())));
  }

  private ModelFindings search(
      VariedInput specimen, Probabilities original, int label, List<Example> similar) {
    VectorMethod method = model.probabilities();
    double[] input = method.vectorIn(specimen.state());
    var functions =
        new ModelFunctions(
            vector -> model.probabilitiesIn(answered(specimen, method.state(vector, label))),
            model.hidden().map(hidden -> function(hidden, input, label)).orElse(null),
            model.gradient().map(gradient -> function(gradient, input, label)).orElse(null));
    var budget =
        new SearchBudget(
            (long) settings.variants() * SearchBudget.CALLS_PER_VARIANT,
            Duration.ofSeconds(settings.seconds()),
            lab::isWornOut);
    var grid =
        new InputGrid(
            input,
            model.domain(),
            limit(specimen, method.state(input, label)),
            method.takesWholeNumbers());
    return new ModelSearch(functions, grid, original, label, budget)
        .run(specimen.random(theCase.name()), similar.stream().flatMap(this::vectorOf).toList());
  }

  /**
   * Returns what the parameter's type and the goal's own ranges allow; if it is frozen, no number.
   */
  private static VectorDomain.Range limit(VariedInput specimen, JsonNode state) {
    for (InputSlot slot : specimen.space().slots(state)) {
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
    VariedInput specimen = specimen(subject.sibling(method.subject()), method.state(input, label));
    return vector -> {
      try {
        return method.resultOf(answered(specimen, method.state(vector, label)));
      } catch (IllegalArgumentException e) {
        throw new ModelFunctions.NoResult("gave no flat list of numbers");
      }
    };
  }

  private VariedInput specimen(GuardedSubject callee, JsonNode state) {
    return new VariedInput(
        lab, callee, Query.of(state, theCase.query().clock()), new ObservedValues(), false);
  }

  private static Outcome.Answered answered(VariedInput specimen, JsonNode state) {
    VariantRun trial = specimen.run(state, RunMonitor.Detail.WAYS);
    if (trial.reply() instanceof Outcome.Answered answered) {
      return answered;
    }
    throw new ModelFunctions.NoResult(
        trial.reply() instanceof Outcome.Threw threw
            ? "threw " + StackTraces.describe(threw.thrown())
            : trial.reply() instanceof Outcome.Refused refused
                ? "failed: " + refused.problem().getMessage()
                : String.valueOf(trial.footprint().halt()));
  }

  private String nameOf(int label) {
    return model.label(label).asText();
  }
}
