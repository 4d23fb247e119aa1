package dev.solvi.engine.internal.report;

import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Tells an explanation as lines of text. */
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
              + Difference.describe(turning.changes())
              + (turning.parting() == null ? "" : "; the paths part at " + turning.parting()));
    } else if (explanation.tries() > 0) {
      lines.add("none of " + Text.count(explanation.tries(), "variant") + " " + verb);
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

  private void variants(String heading, List<Explanation.Variant> variants) {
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
        variant.changes().isEmpty() ? "the same input" : Difference.describe(variant.changes());
    lines.add("  " + changes + ", at distance " + distance + outcome);
    boolean turning = variant.equals(explanation.turning());
    if (full && !turning && variant.parting() != null) {
      lines.add("    the paths part at " + variant.parting());
    }
    for (Explanation.Step step : full || turning ? variant.path() : List.<Explanation.Step>of()) {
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
