package dev.solvi.engine.internal.explain;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import dev.solvi.engine.internal.explain.model.ModelFindings;
import dev.solvi.engine.internal.subject.Probabilities;
import dev.solvi.engine.internal.subject.VectorDomain;
import dev.solvi.engine.internal.variant.VariantDifference;
import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Turns the findings of a classifier's search into an {@link Explanation}.
 *
 * @param vector the name of the input
 * @param labels gives the name of a class
 */
public record ModelExplanations(
    ModelFindings findings, String vector, VectorDomain domain, IntFunction<String> labels) {

  /** Takes the outcome of the input itself, which is empty if it passes. */
  public Explanation explanation(
      String name, Explanation.Place place, String outcome, double[] input) {
    ModelFindings.Variant smallest = findings.smallest();
    ModelFindings.Variant furthest = findings.furthest();
    var notes = new ArrayList<String>();
    notes.add("the input itself gets " + verdict(findings.original()));
    notes.addAll(findings.notes());

    return new Explanation(
        name,
        place,
        outcome,
        findings.calls(),
        findings.passing().stream().map(this::variant).toList(),
        findings.failing().stream().map(this::variant).toList(),
        smallest == null ? null : variant(smallest),
        findings.inert().stream().map(this::path).toList(),
        furthest == null
            ? List.of()
            : List.of(new Explanation.Fallback("the variant that came closest", variant(furthest))),
        notes,
        new Explanation.Vector(
            vector,
            Arrays.stream(input).boxed().toList(),
            domain.shape(),
            loss(findings.original()),
            findings.byHiddenLayer() ? "hidden" : "log_probabilities"),
        null,
        false);
  }

  public Explanation.Variant variant(ModelFindings.Variant variant) {
    return new Explanation.Variant(
        variant.changes().stream().map(this::difference).toList(),
        variant.distance(),
        verdict(variant.probabilities())
            + (variant.search().isEmpty() ? "" : ", by " + variant.search()),
        null,
        List.of(),
        null,
        List.of(),
        loss(variant.probabilities()));
  }

  private VariantDifference difference(ModelFindings.Change change) {
    Double edge = change.edge();
    return new VariantDifference(
        path(change.index()),
        number(change.from()),
        number(change.to()),
        edge == null ? null : number(edge));
  }

  private String path(int index) {
    return vector + "[" + index + "]";
  }

  /** Returns "label 7 (p 0.5123), loss 0.6688". */
  public String verdict(Probabilities probabilities) {
    int label = probabilities.label();
    return "label %s (p %s%s), loss %s"
        .formatted(
            labels.apply(label),
            brief(probabilities.get(label)),
            tie(probabilities),
            brief(loss(probabilities)));
  }

  /** Of equally likely classes the first is the label, and the report says that it was a tie. */
  private String tie(Probabilities probabilities) {
    int label = probabilities.label();
    List<String> rivals =
        IntStream.range(label + 1, probabilities.classes())
            .filter(other -> probabilities.get(other) == probabilities.get(label))
            .mapToObj(labels)
            .toList();
    return rivals.isEmpty() ? "" : ", an exact tie with " + Names.list(rivals);
  }

  /** The search tells apart probabilities that round to 1; a report does not. */
  private double loss(Probabilities probabilities) {
    return probabilities.get(findings.label()) == 1 ? 0 : probabilities.loss(findings.label());
  }

  /** Returns four digits of a number. */
  public static String brief(double value) {
    return plain(new BigDecimal(value).round(new MathContext(4))).toString();
  }

  private static JsonNode number(double value) {
    return DecimalNode.valueOf(plain(BigDecimal.valueOf(value)));
  }

  private static BigDecimal plain(BigDecimal value) {
    BigDecimal stripped = value.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }
}
