package dev.solvi.engine.internal.diff.impact;

import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.diff.impact.ImpactSample.Cell;
import dev.solvi.engine.internal.diff.impact.ImpactSample.SegmentCurrency;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the currencies that are made of whole segments, as the franc is of Switzerland and
 * Liechtenstein. A total and a mean in such a currency give the count of those segments together.
 */
record CurrencySegments(ImpactPlan plan, ImpactTally tally, List<ImpactReport.Change> changes) {

  /**
   * Offers those counts to the audit of segments, and returns the currencies of any that it
   * refuses.
   */
  Set<String> refusedBy(SubtractionAudit<Cell> audit) {
    var refused = new HashSet<String>();
    for (String currency : reported()) {
      // The totals of groups add up to the currency's, and so do their counts.
      boolean hasGroups =
          changes.stream()
              .anyMatch(group -> group.shift() != null && group.currency().equals(currency));
      for (int i = 0; i < plan.by.size(); i++) {
        int field = i;
        Set<String> segments = segmentsOf(currency, field);
        if (tally.currencies.isLost()
            || !audit.allows(cell -> segments.contains(cell.segment().get(field)))
            || (hasGroups
                && !audit.allows(
                    cell ->
                        cell.fate().changed() && segments.contains(cell.segment().get(field))))) {
          refused.add(currency);
        }
      }
    }
    return refused;
  }

  /** Returns the currencies of the totals that reports have, the commonest first. */
  private List<String> reported() {
    var counts = new HashMap<String, Long>();
    tally
        .numbers
        .values()
        .forEach(
            (series, totals) -> {
              if (!series.currency().isEmpty()
                  && AnswerFigures.isWanted(series.place(), plan, changes)) {
                counts.merge(series.currency(), totals.count(), Math::max);
              }
            });
    return counts.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                .thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Returns the segments that have a currency; none if one of them has another too. */
  private Set<String> segmentsOf(String currency, int field) {
    Set<SegmentCurrency> all = tally.currencies.values().keySet();
    Set<String> segments =
        all.stream()
            .filter(each -> each.currency().equals(currency))
            .map(each -> each.segment().get(field))
            .collect(toSet());
    boolean shared =
        all.stream()
            .anyMatch(
                each ->
                    !each.currency().equals(currency)
                        && segments.contains(each.segment().get(field)));
    return shared ? Set.of() : segments;
  }
}
