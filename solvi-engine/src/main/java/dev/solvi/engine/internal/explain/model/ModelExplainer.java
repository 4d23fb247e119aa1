package dev.solvi.engine.internal.explain.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.casefile.Judge;
import dev.solvi.engine.internal.lab.Lab;
import dev.solvi.engine.internal.lab.Specimen;
import dev.solvi.engine.internal.lab.Trial;
import dev.solvi.engine.internal.probe.Watch;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.report.Explanation;
import dev.solvi.engine.internal.subject.Domain;
import dev.solvi.engine.internal.subject.ModelSubject;
import dev.solvi.engine.internal.subject.Probabilities;
import dev.solvi.engine.internal.subject.Query;
import dev.solvi.engine.internal.subject.Reply;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.Thrown;
import dev.solvi.engine.internal.subject.VectorMethod;
import dev.solvi.engine.internal.vary.Axis;
import dev.solvi.engine.internal.vary.Examples;
import dev.solvi.engine.internal.vary.Slot;
import dev.solvi.internal.json.Agreement;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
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
  private final Lab lab;
  private final Search.Explaining settings;
  private final ModelSubject model;
  private final Case theCase;

  public ModelExplainer(Lab lab, Search.Explaining settings, ModelSubject model, Case theCase) {
    this.lab = lab;
    this.settings = settings;
    this.model = model;
    this.theCase = theCase;
  }

  /**
   * Returns the explanation, or nothing if the label is not what the case's verdict rests on.
   *
   * @param passes how it went when it was run for real
   */
  public Optional<Explanation> explain(String place, boolean passes, List<Case> similar) {
    Map<String, JsonNode> answers = theCase.expectation().answers();
    String key = Names.match(ModelSubject.LABEL, answers.keySet());
    Specimen specimen = specimen(model, theCase.query().state());
    if (key == null || !(specimen.original().reply() instanceof Reply.Answered reply)) {
      return Optional.empty();
    }
    Judge.Findings findings = Judge.judge(theCase, model, reply);
    String outcome = passes ? "" : String.join("; ", findings.unmet());
    Probabilities original = model.probabilitiesIn(reply);
    JsonNode written = requireNonNull(answers.get(key));
    OptionalInt expected =
        IntStream.range(0, original.classes())
            .filter(index -> Agreement.EXACT.agree(written, model.label(index)))
            .findFirst();
    if (expected.isEmpty() && !outcome.isEmpty()) {
      List<String> known = IntStream.range(0, original.classes()).mapToObj(this::nameOf).toList();
      String why = JsonWriter.brief(written) + " is none of the labels " + Names.list(known);
      return Optional.of(Explanation.impossible(theCase.name(), place, outcome, why));
    }
    if (expected.isEmpty() || (original.label() == expected.getAsInt()) != passes) {
      return Optional.empty();
    }
    Discovery discovery = search(specimen, original, expected.getAsInt(), similar);
    return Optional.of(
        new Narrator(discovery, model.probabilities().vector(), model.domain(), this::nameOf)
            .explanation(
                theCase.name(), place, outcome, model.probabilities().vectorIn(specimen.state())));
  }

  private Discovery search(
      Specimen specimen, Probabilities original, int label, List<Case> similar) {
    VectorMethod method = model.probabilities();
    double[] input = method.vectorIn(specimen.state());
    var functions =
        new Functions(
            vector -> model.probabilitiesIn(answered(specimen, method.state(vector, label))),
            model.hidden().map(hidden -> function(hidden, input, label)).orElse(null),
            model.gradient().map(gradient -> function(gradient, input, label)).orElse(null));
    var budget =
        new Budget(
            (long) settings.variants() * Budget.CALLS_PER_VARIANT,
            Duration.ofSeconds(settings.seconds()),
            lab::isWornOut);
    var grid =
        new Grid(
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
  private static Domain.Range limit(Specimen specimen, JsonNode state) {
    for (Slot slot : specimen.space().slots(state)) {
      if (slot.form() instanceof Axis axis) {
        return new Domain.Range(axis.min().doubleValue(), axis.max().doubleValue());
      }
    }
    return new Domain.Range(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  private Stream<double[]> vectorOf(Case other) {
    try {
      return Stream.of(model.probabilities().vectorIn(other.query().state()));
    } catch (IllegalArgumentException reportedAsThatCase) {
      return Stream.empty();
    }
  }

  private UnaryOperator<double[]> function(VectorMethod method, double[] input, int label) {
    Specimen specimen = specimen(method.subject(), method.state(input, label));
    return vector -> {
      try {
        return method.resultOf(answered(specimen, method.state(vector, label)));
      } catch (IllegalArgumentException e) {
        throw new Functions.NoResult("gave no flat list of numbers");
      }
    };
  }

  private Specimen specimen(Subject subject, JsonNode state) {
    var query = new Query(state, List.of(), theCase.query().clock(), Json.object());
    return new Specimen(lab, subject, query, new Examples(), false);
  }

  private static Reply.Answered answered(Specimen specimen, JsonNode state) {
    Trial trial = specimen.run(state, Watch.Detail.WAYS);
    if (trial.reply() instanceof Reply.Answered answered) {
      return answered;
    }
    throw new Functions.NoResult(
        trial.reply() instanceof Reply.Threw threw
            ? "threw " + Thrown.describe(threw.exception())
            : trial.reply() instanceof Reply.Refused refused
                ? "failed: " + refused.problem().getMessage()
                : String.valueOf(trial.footprint().halt()));
  }

  private String nameOf(int label) {
    return model.label(label).asText();
  }
}
