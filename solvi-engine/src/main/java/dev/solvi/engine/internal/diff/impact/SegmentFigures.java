package dev.solvi.engine.internal.diff.impact;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Cell;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Fate;
import dev.solvi.engine.internal.diff.impact.SegmentTable.Segment;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.internal.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What may be shown of the segments, by one audit over all their tables. */
final class SegmentFigures {
  private static final int MAX_ROWS = 100;

  /** A count of a segment. They are let out in this order. */
  enum Count {
    READ(fate -> true),
    CHANGED(Fate::changed),
    RATED(Fate::rated),
    AFTER(Fate::favouredAfter),
    BEFORE(Fate::favouredBefore);

    @SuppressWarnings("ImmutableEnumChecker") // the functions have no state
    final Predicate<Fate> of;

    Count(Predicate<Fate> of) {
      this.of = of;
    }
  }

  final List<SegmentTable> tables;
  private final ImpactPlan plan;
  private final Set<String> hiddenCurrencies;
  private final Map<Count, Set<Segment>> shown = new EnumMap<>(Count.class);

  SegmentFigures(ImpactPlan plan, ImpactTally tally, CurrencySegments currencies) {
    this.plan = plan;
    this.tables = SegmentTable.all(plan.by.size(), tally);
    Stream.of(Count.values()).forEach(count -> shown.put(count, new HashSet<>()));
    SubtractionAudit<Cell> audit = audit(tally);
    hiddenCurrencies = tables.isEmpty() ? Set.of() : currencies.refusedBy(audit);
    // The single fields first, since they say most.
    for (boolean single : List.of(true, false)) {
      for (Count count : Count.values()) {
        tables.stream()
            .filter(table -> (table.fields().size() == 1) == single)
            .flatMap(table -> table.rows().stream().filter(Segment::isCrowd).limit(MAX_ROWS))
            .forEachOrdered(row -> offer(audit, count, row));
      }
    }
  }

  private void offer(SubtractionAudit<Cell> audit, Count count, Segment row) {
    boolean wanted =
        switch (count) {
          case READ -> true;
          case CHANGED -> shows(Count.READ, row);
          case RATED -> shows(Count.READ, row) && row.count(Fate::rated) > 0;
          case AFTER, BEFORE -> shows(Count.RATED, row);
        };
    if (wanted && audit.allows(cell -> count.of.test(cell.fate()) && row.has(cell.segment()))) {
      requireNonNull(shown.get(count)).add(row);
    }
  }

  /**
   * The whole diff's count of each fate is known. Where that is small, each segment gets an empty
   * cell for it, since the zeros of the others would tell which one has those few.
   */
  private static SubtractionAudit<Cell> audit(ImpactTally tally) {
    var cells = new HashMap<>(tally.cells.values());
    List<Fate> fates =
        cells.keySet().stream()
            .map(Cell::fate)
            .distinct()
            .sorted(Comparator.comparing(Fate::toString))
            .toList();
    for (Fate fate : fates) {
      if (tally.count(cell -> cell.fate().equals(fate)) < ValueDisclosure.SMALLEST_CROWD) {
        tally
            .cells
            .values()
            .keySet()
            .forEach(cell -> cells.putIfAbsent(new Cell(cell.segment(), fate), 0L));
      }
    }
    var audit = new SubtractionAudit<>(cells);
    fates.forEach(fate -> audit.know(cell -> cell.fate().equals(fate)));
    return audit;
  }

  boolean shows(Count count, Segment row) {
    return requireNonNull(shown.get(count)).contains(row);
  }

  /** Whether a currency's totals would give the size of a hidden segment away. */
  boolean hidesCurrency(String currency) {
    return hiddenCurrencies.contains(currency)
        || tables.stream()
            .filter(table -> table.fields().size() == 1)
            .filter(table -> Amounts.namesACurrency(plan.by.get(table.fields().get(0)).name))
            .flatMap(table -> table.rows().stream())
            .anyMatch(
                row -> row.values().get(0).equalsIgnoreCase(currency) && !shows(Count.READ, row));
  }

  /** Returns the segments that are listed: bands in their order, and others by size. */
  List<Segment> listed() {
    var listed = new ArrayList<Segment>();
    for (SegmentTable table : tables) {
      SegmentField first = plan.by.get(table.fields().get(0));
      Stream<Segment> rows = table.rows().stream().filter(row -> shows(Count.READ, row));
      listed.addAll(
          (first.isBanded()
                  ? rows.sorted(Comparator.comparing(row -> row.values().get(0), first.order()))
                  : rows)
              .toList());
    }
    return listed;
  }

  /** Returns "country DE, product CAR". */
  String name(Segment row) {
    return IntStream.range(0, row.fields().size())
        .mapToObj(i -> plan.by.get(row.fields().get(i)).name + " " + row.values().get(i))
        .collect(joining(", "));
  }

  ObjectNode json(Segment row) {
    ObjectNode json = Json.object();
    ObjectNode by = json.putObject("by");
    for (int i = 0; i < row.fields().size(); i++) {
      by.put(plan.by.get(row.fields().get(i)).name, row.values().get(i));
    }
    json.put("read", row.size());
    json.put("changed", shows(Count.CHANGED, row) ? Long.valueOf(row.count(Fate::changed)) : null);
    if (plan.favourable != null) {
      ObjectNode favourable = json.putObject("favourable");
      favourable.set("before", rate(Count.BEFORE, row));
      favourable.set("after", rate(Count.AFTER, row));
    }
    return json;
  }

  /** The best is that of the rates shown, as a ratio to a hidden one would give it away. */
  private JsonNode rate(Count side, Segment row) {
    if (!shows(side, row)) {
      return NullNode.instance;
    }
    Rate rate = row.rate(side.of);
    Rate best =
        requireNonNull(shown.get(side)).stream()
            .filter(other -> other.fields().equals(row.fields()))
            .map(other -> other.rate(side.of))
            .max(Rate.ORDER)
            .orElseThrow();
    return Json.object()
        .put("count", rate.count())
        .put("rate", FigureText.rounded(rate.value()))
        .put("low", FigureText.rounded(rate.bound(-1)))
        .put("high", FigureText.rounded(rate.bound(1)))
        .put("ratio", FigureText.rounded(rate.over(best)))
        .put("ratioLow", FigureText.rounded(rate.equals(best) ? 1 : rate.boundOver(best, -1)))
        .put("ratioHigh", FigureText.rounded(rate.equals(best) ? 1 : rate.boundOver(best, 1)));
  }
}
