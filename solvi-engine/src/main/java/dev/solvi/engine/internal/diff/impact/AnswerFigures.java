package dev.solvi.engine.internal.diff.impact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Mark;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Move;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Place;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Series;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Sum;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Totals;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The matrices and totals of the paths that have changed, or that a setting names. */
final class AnswerFigures {
  private static final int CROWD = ValueDisclosure.SMALLEST_CROWD;
  private static final Set<String> PLACEHOLDERS =
      Set.of(Transition.NUMBER, Transition.TEXT, AnswerWalk.ABSENT, "null");

  private final ImpactPlan plan;
  private final ImpactTally tally;
  private final List<ImpactReport.Change> changes;
  private final ValueDisclosure disclosure;
  private final SegmentFigures segments;

  AnswerFigures(
      ImpactPlan plan,
      ImpactTally tally,
      List<ImpactReport.Change> changes,
      ValueDisclosure disclosure,
      SegmentFigures segments) {
    this.segments = segments;
    this.plan = plan;
    this.tally = tally;
    this.changes = changes;
    this.disclosure = disclosure;
  }

  private boolean isWanted(Place place) {
    return isWanted(place, plan, changes);
  }

  static boolean isWanted(Place place, ImpactPlan plan, List<ImpactReport.Change> changes) {
    return changes.stream().anyMatch(change -> change.isAt(place))
        || (plan.favourable != null && QuestionPair.names(plan.favourable.path(), place.question()))
        || plan.limits.stream().anyMatch(limit -> limit.isAbout(place.question()));
  }

  /** Returns each matrix, with the sums behind its moves. */
  ArrayNode matrices(AmountFigures amounts) {
    var byPlace = new TreeMap<Place, Map<Move, Long>>(Place.ORDER);
    tally
        .moves
        .values()
        .forEach(
            (move, count) ->
                byPlace
                    .computeIfAbsent(move.place(), unused -> new TreeMap<>(Move.ORDER))
                    .put(move, count));
    ArrayNode json = Json.array();
    byPlace.forEach(
        (place, cells) -> {
          if (isWanted(place)
              && cells.keySet().stream()
                  .anyMatch(
                      move -> !PLACEHOLDERS.containsAll(List.of(move.before(), move.after())))) {
            json.add(matrix(place, cells, amounts));
          }
        });
    return json;
  }

  private ObjectNode matrix(Place place, Map<Move, Long> cells, AmountFigures amounts) {
    long all = tally.count(Mark.Kind.SYSTEM, place.system());
    long without = all - cells.values().stream().mapToLong(count -> count).sum();
    if (without > 0) {
      cells.merge(new Move(place, AnswerWalk.ABSENT, AnswerWalk.ABSENT), without, Long::sum);
    }
    ObjectNode json =
        Json.object()
            .put("system", place.system())
            .put("question", place.question())
            .put("count", all);
    ArrayNode matrix = json.putArray("matrix");
    var before = new TreeMap<String, Long>();
    var after = new TreeMap<String, Long>();
    cells.forEach(
        (move, count) -> {
          ObjectNode cell =
              matrix
                  .addObject()
                  .put("old", move.before())
                  .put("new", move.after())
                  .put("count", count);
          if (move.isChange() && !plan.sums.isEmpty()) {
            cell.set("sums", amounts.json(each -> each.moves().contains(move)));
          }
          before.merge(move.before(), count, Long::sum);
          before.putIfAbsent(move.after(), 0L);
          after.merge(move.after(), count, Long::sum);
        });
    ArrayNode rates = json.putArray("rates");
    before.forEach(
        (answer, count) ->
            rates
                .addObject()
                .put("answer", answer)
                .put("before", count)
                .put("after", after.getOrDefault(answer, 0L)));
    return json;
  }

  /** Returns the totals and means, by path and currency. */
  ArrayNode numbers() {
    ArrayNode json = Json.array();
    tally.numbers.values().keySet().stream()
        .sorted(Comparator.comparing(Series::place, Place.ORDER).thenComparing(Series::currency))
        .filter(series -> isWanted(series.place()) && showsBefore(series))
        .forEach(
            series -> {
              ObjectNode entry =
                  json.addObject()
                      .put("system", series.place().system())
                      .put("question", series.place().question())
                      .put(
                          "currency",
                          series.currency().isEmpty() ? null : Amounts.shown(series.currency()));
              entry.set("before", side(totals(series).before()));
              entry.set(
                  "after", showsAfter(series) ? side(totals(series).after()) : NullNode.instance);
            });
    return json;
  }

  private Totals totals(Series series) {
    return tally.numbers.values().getOrDefault(series, Totals.ZERO);
  }

  /** A total less that of the groups is the total of the decisions that did not move. */
  boolean showsBefore(Series series) {
    Totals totals = totals(series);
    return disclosure.allows(ValuePath.parse(series.place().question()))
        || (isSafe(totals.before().count())
            && isSafe(totals.count() - totals.moved())
            && totals.count() >= CROWD
            && !segments.hidesCurrency(series.currency()));
  }

  /**
   * The difference of two totals, less the shifts that groups show, is that of the other groups.
   */
  boolean showsAfter(Series series) {
    Totals totals = totals(series);
    long others = totals.moved();
    BigDecimal rest = totals.after().total().subtract(totals.before().total());
    for (ImpactReport.Change group : changes) {
      if (group.shift() != null
          && group.isAt(series.place())
          && group.currency().equals(series.currency())) {
        others -= group.count();
        rest = rest.subtract(group.shift());
      }
    }
    boolean restIsSafe = others >= CROWD || (others <= 0 && rest.signum() == 0);
    return disclosure.allows(ValuePath.parse(series.place().question()))
        || (showsBefore(series)
            && isSafe(totals.after().count())
            && isSafe(totals.moved())
            && restIsSafe);
  }

  private static boolean isSafe(long count) {
    return count == 0 || count >= CROWD;
  }

  private static JsonNode side(Sum sum) {
    ObjectNode json = Json.object().put("count", sum.count());
    json.set("total", PlainJson.tree(sum.total()));
    json.set("mean", PlainJson.tree(sum.count() == 0 ? null : mean(sum)));
    return json;
  }

  static BigDecimal mean(Sum sum) {
    return sum.total().divide(BigDecimal.valueOf(sum.count()), MathContext.DECIMAL64);
  }
}
