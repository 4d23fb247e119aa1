package dev.solvi.engine.internal.explain;

import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.variant.VariantDifference;
import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Renders an explanation as lines of text. */
final class ExplanationText {
  private final Explanation explanation;
  private final boolean full;
  private final List<String> lines = new ArrayList<>();

  private ExplanationText(Explanation explanation, boolean full) {
    this.explanation = explanation;
    this.full = full;
  }

  /** Returns the lines; unless in full, with the path diff of the turning variant alone. */
  static List<String> of(Explanation explanation, boolean full) {
    return new ExplanationText(explanation, full).write();
  }

  private List<String> write() {
    Explanation.Variant turning = explanation.turning();
    String verb = explanation.passes() ? "fails" : "passes";
    if (turning != null) {
      lines.add(
          verb
              + " with "
              + VariantDifference.describe(turning.changes())
              + (turning.parting() == null ? "" : "; the paths part at " + turning.parting()));
    } else if (explanation.tries() > 0) {
      String tried = Text.count(explanation.tries(), "variant");
      boolean ofOthers =
          !explanation.passes() && explanation.passing().stream().anyMatch(it -> it.test() != null);
      lines.add(
          ofOthers
              ? "of " + tried + ", only those of similar tests pass"
              : "none of " + tried + " " + verb);
    }
    for (Explanation.Fallback fallback : explanation.fallbacks()) {
      lines.add(fallback.label() + ":");
      variant(fallback.variant());
    }
    variants("nearest passing", explanation.passing());
    variants("nearest failing", explanation.failing());
    if (!explanation.irrelevant().isEmpty()) {
      lines.add(
          "made no difference in "
              + Text.count(explanation.tries(), "variant")
              + ": "
              + Names.list(explanation.irrelevant()));
    }
    explanation.notes().forEach(note -> lines.add("note: " + note));
    return lines.stream().map(line -> Text.printable("  " + line)).toList();
  }

  private void variants(String heading, List<Explanation.Variant> all) {
    List<Explanation.Variant> variants =
        all.stream().filter(it -> !explanation.isRepeatedBy(it)).toList();
    if (!variants.isEmpty()) {
      lines.add(heading + ":");
      variants.forEach(this::variant);
    }
  }

  private void variant(Explanation.Variant variant) {
    String outcome =
        variant.outcome().isEmpty() || variant.outcome().equals(explanation.outcome())
            ? ""
            : "; " + variant.outcome();
    String distance =
        new BigDecimal(variant.distance())
            .round(new MathContext(4))
            .stripTrailingZeros()
            .toPlainString();
    String changes =
        variant.changes().isEmpty()
            ? "the same input"
            : VariantDifference.describe(variant.changes());
    if (variant.test() != null) {
      changes = variant.test() + (variant.changes().isEmpty() ? " as it is" : " with " + changes);
    }
    boolean samePath = variant.distance() == 0 && explanation.vector() == null;
    lines.add(
        "  " + changes + (samePath ? ", on the same path" : ", at distance " + distance) + outcome);
    steps(variant.source());
    boolean turning = variant.equals(explanation.turning());
    if (full && (!turning || !variant.source().isEmpty()) && variant.parting() != null) {
      lines.add("    the paths part at " + variant.parting());
    }
    if (full || turning) {
      steps(variant.path());
    }
  }

  private void steps(List<Explanation.Step> steps) {
    for (Explanation.Step step : steps) {
      lines.add(
          switch (step.mark()) {
            case BOTH -> "      " + step.text();
            case ORIGINAL -> "    - " + step.text();
            case VARIANT -> "    + " + step.text();
            case FOLD -> "      ... " + step.text();
          });
    }
  }
}
