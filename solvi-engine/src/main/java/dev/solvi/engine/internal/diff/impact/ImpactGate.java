package dev.solvi.engine.internal.diff.impact;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.diff.impact.ImpactLimit.Measure;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Fate;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Mark;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Move;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Series;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Totals;
import dev.solvi.engine.internal.diff.impact.SegmentFigures.Count;
import dev.solvi.engine.internal.diff.impact.SegmentTable.Segment;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the true figures against the limits, and quotes only those that reports show. */
record ImpactGate(
    ImpactPlan plan, ImpactTally tally, SegmentFigures segments, AnswerFigures answers) {
  private static final int MAX_QUOTED = 5;

  /**
   * One figure that a limit is about.
   *
   * @param value null if it has none, as a change from zero in percent
   */
  private record Reading(@Nullable BigDecimal value, boolean shown, String where) {}

  /**
   * What became of a limit.
   *
   * @param judged false if the diff has no such figure
   */
  record Verdict(ImpactLimit limit, boolean judged, boolean ok, String found) {}

  Verdict judge(ImpactLimit limit) {
    if (mayMissAnAmount(limit)) {
      return new Verdict(
          limit,
          true,
          false,
          "amounts that may be in " + limit.currency() + ", as they have no currency or several");
    }
    List<Reading> readings =
        switch (limit.measure()) {
          case CHANGED, RATIO -> ofSegments(limit);
          case RATE, RATE_CHANGE ->
              limit.isFavourable(plan.favourable) ? ofSegments(limit) : ofAnAnswer(limit);
          case TOTAL, TOTAL_CHANGE, MEAN -> ofNumbers(limit);
          case MOVED -> ofAmounts(limit);
          case WORSE ->
              tally.labelled() == 0
                  ? List.of()
                  : List.of(
                      new Reading(
                          BigDecimal.valueOf(tally.count(Mark.Kind.WORSE, ImpactPlan.TRUTH)),
                          true,
                          ""));
        };
    if (readings.isEmpty()) {
      return new Verdict(limit, false, false, "no such figure");
    }
    List<Reading> broken =
        readings.stream()
            .filter(each -> each.value == null || !limit.holdsFor(each.value))
            .toList();
    List<String> quoted =
        (broken.isEmpty() ? readings.stream().filter(Reading::shown) : broken.stream())
            .map(each -> text(each, limit))
            .distinct()
            .toList();
    return new Verdict(
        limit,
        true,
        broken.isEmpty(),
        quoted.stream().limit(MAX_QUOTED).collect(joining("; "))
            + (quoted.size() > MAX_QUOTED ? "; and more" : ""));
  }

  private boolean mayMissAnAmount(ImpactLimit limit) {
    if (limit.measure() == Measure.MOVED) {
      return tally.amounts.values().entrySet().stream()
          .filter(each -> each.getKey().changed() && each.getValue().total().signum() != 0)
          .anyMatch(
              each ->
                  each.getKey().field().equals(limit.argument())
                      && limit.mayMiss(each.getKey().currency()));
    }
    return tally.numbers.values().entrySet().stream()
        .filter(
            each -> each.getValue().moved() > 0 || each.getValue().after().total().signum() != 0)
        .anyMatch(
            each ->
                limit.mayMiss(each.getKey().currency())
                    && limit.isAbout(each.getKey().place().question()));
  }

  private static String text(Reading reading, ImpactLimit limit) {
    BigDecimal value = reading.value;
    return (!reading.shown
            ? (limit.measure() == Measure.MOVED ? "the sum" : "a hidden figure")
            : value == null
                ? "no number"
                : FigureText.number(
                        value.abs().compareTo(BigDecimal.ONE) < 0
                            ? value.round(new MathContext(3))
                            : value)
                    + limit.measure().unit)
        + (reading.where.isEmpty() ? "" : " in " + reading.where);
  }

  private List<Reading> ofSegments(ImpactLimit limit) {
    if (limit.field().isEmpty() && limit.measure() != Measure.RATIO) {
      return SegmentTable.of(List.of(), tally).rows().stream()
          .flatMap(all -> read(limit, all, List.of()))
          .toList();
    }
    return tablesOf(limit)
        .flatMap(
            table -> judged(limit, table).stream().flatMap(row -> read(limit, row, table.rows())))
        .toList();
  }

  private Stream<SegmentTable> tablesOf(ImpactLimit limit) {
    return segments.tables.stream()
        .filter(table -> table.fields().size() == 1)
        .filter(
            table ->
                limit.field().isEmpty()
                    || plan.by.get(table.fields().get(0)).name.equals(limit.field()));
  }

  /** Segments under five are judged as one, which has no values, if they are five together. */
  private static List<Segment> judged(ImpactLimit limit, SegmentTable table) {
    var rows = new ArrayList<Segment>();
    var rest = new Segment(table.fields(), List.of(), new HashMap<>());
    for (Segment row : table.rows()) {
      if (limit.value().isEmpty() || QuestionPair.alike(limit.value(), row.values().get(0))) {
        if (row.isCrowd()) {
          rows.add(row);
        } else {
          row.fates().forEach((fate, count) -> rest.fates().merge(fate, count, Long::sum));
        }
      }
    }
    if (rest.isCrowd()) {
      rows.add(rest);
    }
    return rows;
  }

  private Stream<Reading> read(ImpactLimit limit, Segment row, List<Segment> table) {
    String where = where(row);
    if (limit.measure() == Measure.CHANGED) {
      return Stream.of(
          new Reading(
              percent(row.count(Fate::changed), row.size()), shows(Count.CHANGED, row), where));
    }
    Rate after = row.rate(Fate::favouredAfter);
    if (after.of() == 0) {
      return Stream.empty();
    }
    boolean shown = shows(Count.AFTER, row);
    if (limit.measure() == Measure.RATE) {
      return Stream.of(new Reading(percent(after.count(), after.of()), shown, where));
    } else if (limit.measure() == Measure.RATE_CHANGE) {
      return Stream.of(
          new Reading(
              percent(after.count() - row.count(Fate::favouredBefore), after.of()),
              shown && shows(Count.BEFORE, row),
              where));
    }
    Segment best =
        Stream.concat(table.stream().filter(Segment::isCrowd), Stream.of(row))
            .max(Comparator.comparing(each -> each.rate(Fate::favouredAfter), Rate.ORDER))
            .orElseThrow();
    BigDecimal ratio = BigDecimal.valueOf(after.over(best.rate(Fate::favouredAfter)));
    return Stream.of(new Reading(ratio, shown && shows(Count.AFTER, best), where));
  }

  private boolean shows(Count count, Segment row) {
    return row.fields().isEmpty() || segments.shows(count, row);
  }

  private String where(Segment row) {
    return row.fields().isEmpty()
        ? ""
        : row.values().isEmpty() ? "the segments under five together" : segments.name(row);
  }

  private List<Reading> ofAnAnswer(ImpactLimit limit) {
    QuestionPair answer = limit.answer();
    var systems = new HashSet<String>();
    long before = 0;
    long after = 0;
    for (Map.Entry<Move, Long> cell : tally.moves.values().entrySet()) {
      Move move = cell.getKey();
      if (QuestionPair.names(answer.path(), move.place().question())) {
        systems.add(move.place().system());
        before += QuestionPair.alike(answer.value(), move.before()) ? cell.getValue() : 0;
        after += QuestionPair.alike(answer.value(), move.after()) ? cell.getValue() : 0;
      }
    }
    long all = systems.stream().mapToLong(system -> tally.count(Mark.Kind.SYSTEM, system)).sum();
    // An answer that is never given may be misspelt, and would keep any upper limit.
    return before + after == 0 && !isAnOption(answer)
        ? List.of()
        : List.of(
            new Reading(
                percent(limit.measure() == Measure.RATE ? after : after - before, all), true, ""));
  }

  private boolean isAnOption(QuestionPair answer) {
    return tally.count(Mark.Kind.FOUND, ImpactPlan.option(answer)) > 0;
  }

  private List<Reading> ofNumbers(ImpactLimit limit) {
    return tally.numbers.values().entrySet().stream()
        .filter(each -> limit.isAbout(each.getKey().place().question()))
        .filter(
            each -> limit.currency().isEmpty() || limit.currency().equals(each.getKey().currency()))
        .sorted(Comparator.comparing(each -> each.getKey().toString()))
        .map(each -> read(limit, each.getKey(), each.getValue()))
        .toList();
  }

  private Reading read(ImpactLimit limit, Series series, Totals totals) {
    BigDecimal before = totals.before().total();
    BigDecimal shift = totals.after().total().subtract(before);
    BigDecimal value =
        switch (limit.measure()) {
          case TOTAL -> totals.after().total();
          case MEAN -> totals.after().count() == 0 ? null : AnswerFigures.mean(totals.after());
          default ->
              shift.signum() == 0
                  ? shift
                  : before.signum() == 0
                      ? null
                      : shift.movePointRight(2).divide(before.abs(), MathContext.DECIMAL128);
        };
    return new Reading(
        value,
        answers.showsAfter(series),
        answers.showsBefore(series) ? Amounts.shown(series.currency()) : "");
  }

  /** The report has these sums where they may be shown, so none is quoted. */
  private List<Reading> ofAmounts(ImpactLimit limit) {
    if (!limit.field().isEmpty() && !tally.amounts.isExact()) {
      return List.of();
    }
    var crowds = new HashMap<String, Segment>();
    tablesOf(limit)
        .flatMap(table -> table.rows().stream())
        .filter(Segment::isCrowd)
        .forEach(row -> crowds.put(row.values().get(0), row));
    int field = plan.by.stream().map(each -> each.name).toList().indexOf(limit.field());
    var sums = new TreeMap<String, Map<String, BigDecimal>>();
    tally
        .amounts
        .values()
        .forEach(
            (cell, sum) -> {
              String value = field < 0 ? "" : cell.segment().get(field);
              if (cell.field().equals(limit.argument())
                  && (limit.currency().isEmpty() || limit.currency().equals(cell.currency()))
                  && (limit.value().isEmpty() || QuestionPair.alike(limit.value(), value))) {
                Segment row = crowds.get(value);
                String where =
                    field < 0 ? "" : row == null ? "the segments under five together" : where(row);
                sums.computeIfAbsent(where, unused -> new TreeMap<>())
                    .merge(
                        cell.currency(),
                        cell.changed() ? sum.total() : BigDecimal.ZERO,
                        BigDecimal::add);
              }
            });
    var readings = new ArrayList<Reading>();
    sums.forEach(
        (where, totals) ->
            totals.values().forEach(total -> readings.add(new Reading(total, false, where))));
    return readings;
  }

  private static BigDecimal percent(long count, long of) {
    return BigDecimal.valueOf(count, -2).divide(BigDecimal.valueOf(of), MathContext.DECIMAL128);
  }
}
