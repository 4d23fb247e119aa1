package dev.solvi.engine.internal.diff.impact;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.diff.impact.ImpactSample.AmountCell;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Mark;
import dev.solvi.engine.internal.diff.impact.SegmentTable.Segment;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The figures of a finished tally, and the verdict of the limits. All of it is fit to be shown. */
public final class ImpactReport {
  /**
   * A group of the diff.
   *
   * @param shift how far its numbers moved; null unless reports say so
   * @param currency that of its numbers, as the data has it
   * @param where the conditions of its decisions in words; perhaps empty
   * @param causes empty if they are not known
   */
  public record Change(
      String system,
      String question,
      String before,
      String after,
      long count,
      @Nullable BigDecimal shift,
      String currency,
      String where,
      List<String> causes) {
    boolean isAt(ImpactSample.Place place) {
      return system.equals(place.system()) && question.equals(place.question());
    }
  }

  /** Figures as text. A heading that starts with # is of a column of numbers. */
  public record Table(String title, List<String> head, List<List<String>> rows, String note) {}

  private final ImpactPlan plan;
  private final ImpactTally tally;
  private final ObjectNode impact = Json.object();
  private final ArrayNode segments = Json.array();
  private final List<String> broken = new ArrayList<>();
  private final List<String> unmatched = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> summary;
  private final List<Table> tables;

  /**
   * Judges a tally.
   *
   * @param changes the largest first
   * @param errors how many decisions could not be compared
   * @param accepted how many of the changed ones are accepted
   */
  public ImpactReport(
      ImpactPlan plan,
      ImpactTally tally,
      List<Change> changes,
      ValueDisclosure disclosure,
      long accepted,
      long errors) {
    this.plan = plan;
    this.tally = tally;
    var figures = new SegmentFigures(plan, tally, new CurrencySegments(plan, tally, changes));
    var answers = new AnswerFigures(plan, tally, changes, disclosure, figures);
    var amounts = new AmountFigures(plan, tally);
    long compared = tally.count(cell -> true);
    impact.put("compared", compared).put("changed", tally.count(cell -> cell.fate().changed()));
    impact.set("by", Json.array(plan.by.stream().map(field -> field.name).toList()));
    impact.put("favourable", Objects.toString(plan.favourable, null));
    impact.set("sums", amounts.json(AmountCell::changed));
    impact.set("answers", answers.matrices(amounts));
    impact.set("numbers", answers.numbers());
    for (Segment row : figures.listed()) {
      ObjectNode json = figures.json(row);
      if (!plan.sums.isEmpty() && tally.amounts.isExact() && json.path("changed").isNumber()) {
        json.set("sums", amounts.json(cell -> cell.changed() && row.has(cell.segment())));
      }
      segments.add(json);
    }
    addTruth();
    addLimits(new ImpactGate(plan, tally, figures, answers));
    if (compared > 0) {
      checkNames();
    }
    checkSizes();
    summary =
        new ImpactSummary(impact, segments, plan.sums.keySet(), changes)
            .sentences(accepted, errors);
    tables = new ImpactTables(impact, segments, List.copyOf(plan.sums.keySet())).all();
    impact.set("summary", Json.array(summary));
    ArrayNode texts = impact.putArray("tables");
    for (Table table : tables) {
      ObjectNode json = texts.addObject().put("title", table.title()).put("note", table.note());
      json.set("head", Json.array(table.head()));
      ArrayNode rows = json.putArray("rows");
      table.rows().forEach(row -> rows.add(Json.array(row)));
    }
  }

  private void addTruth() {
    if (plan.truth != null) {
      ObjectNode truth =
          impact
              .putObject("truth")
              .put("question", plan.truth.question())
              .put("field", plan.truth.value())
              .put("labelled", tally.labelled());
      for (Mark.Kind kind :
          List.of(Mark.Kind.BETTER, Mark.Kind.WORSE, Mark.Kind.RIGHT, Mark.Kind.WRONG)) {
        truth.put(Names.word(kind), tally.count(kind, ImpactPlan.TRUTH));
      }
    }
  }

  private void addLimits(ImpactGate gate) {
    ArrayNode limits = impact.putArray("limits");
    for (ImpactLimit limit : plan.limits) {
      ImpactGate.Verdict verdict = gate.judge(limit);
      limits
          .addObject()
          .put("limit", limit.written())
          .put("ok", verdict.ok())
          .put("found", verdict.found());
      if (!verdict.judged()) {
        boolean lost =
            !tally.cells.isExact()
                || !tally.amounts.isExact()
                || tally.moves.isLost()
                || tally.numbers.isLost();
        (lost || limit.path().equals(ValuePath.parse("")) ? broken : unmatched)
            .add(
                "solvi.limits: "
                    + limit.written()
                    + " cannot be judged, as the diff has no such figure; check its names, and that a segment has five decisions or more");
      } else if (!verdict.ok()) {
        broken.add(
            "the limit "
                + limit.written()
                + " is broken by "
                + verdict.found()
                + "; change the code, or solvi.limits");
      }
    }
  }

  private void checkNames() {
    plan.by.forEach(field -> checkField("solvi.by: " + field.name, field.expects()));
    plan.sums.keySet().forEach(field -> checkField("solvi.sum: " + field, "number"));
    if (plan.favourable != null
        && tally.count(cell -> cell.fate().favouredBefore() || cell.fate().favouredAfter()) == 0) {
      unmatched.add(
          "solvi.favourable: no decision has "
              + plan.favourable
              + ", before or after; name a question and one of its answers");
    }
    if (plan.truth != null && tally.labelled() == 0) {
      unmatched.add(
          "solvi.truth: no decision has both the question "
              + plan.truth.question()
              + " and the field "
              + plan.truth.value()
              + "; check the two names");
    } else if (plan.truth != null
        && tally.labelled() == tally.count(Mark.Kind.WRONG, ImpactPlan.TRUTH)) {
      broken.add(
          "solvi.truth: "
              + plan.truth.value()
              + " never has the answer to "
              + plan.truth.question()
              + ", before or after; it must hold the right answer, or say by true or false whether that of solvi.favourable was right");
    } else if (plan.truth != null && tally.count(Mark.Kind.UNFIT, ImpactPlan.LABEL) > 0) {
      broken.add(
          "solvi.truth: in "
              + Text.count(tally.count(Mark.Kind.UNFIT, ImpactPlan.LABEL), "decision")
              + ", "
              + plan.truth.value()
              + " is no answer that "
              + plan.truth.question()
              + " can have; spell it as the code does, or leave it empty where it is not known");
    }
  }

  private void checkField(String name, String expected) {
    if (tally.count(Mark.Kind.UNFIT, name) > 0) {
      broken.add(
          name
              + " is no "
              + expected
              + " in some decisions; name another field or a path inside it, or mend the baseline");
    } else if (tally.count(Mark.Kind.FOUND, name) == 0) {
      unmatched.add(name + " is in no decision; name an input, a step, a read or a column");
    }
  }

  private void checkSizes() {
    String tooMany = "more than " + Text.number(CoarseningMap.MAX_KEYS);
    if (!tally.cells.isExact()) {
      warnings.add(
          "No segment is shown, as solvi.by makes "
              + tooMany
              + " cells. Name fewer fields, or give bands, as in amount:1000:5000 or time:month.");
    } else if (!tally.amounts.isExact()) {
      warnings.add(
          "Sums of solvi.sum are left out, as they fall into "
              + tooMany
              + " cells. Name fewer fields in solvi.by or solvi.sum.");
    }
    if (tally.moves.isLost() || tally.numbers.isLost()) {
      warnings.add(
          "Rates or totals are left out, as the answers have "
              + tooMany
              + " paths, values or currencies.");
    }
  }

  /** Returns the keys that the figures have in {@code diff.json}. */
  public ObjectNode json() {
    ObjectNode json = Json.object();
    json.set("impact", impact);
    return json.set("segments", segments);
  }

  /** Returns how many decisions changed, how, and why, in a sentence each. */
  public List<String> summary() {
    return summary;
  }

  public List<Table> tables() {
    return tables;
  }

  /** Returns what fails the diff. */
  public List<String> faults() {
    return broken;
  }

  /** Returns the names in settings that nothing here has, though another module may. */
  public List<String> unmatched() {
    return unmatched;
  }

  public List<String> warnings() {
    return warnings;
  }
}
