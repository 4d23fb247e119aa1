package dev.solvi.engine.internal.diff.impact;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.solvi.engine.internal.diff.impact.ImpactSample.AmountCell;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Sum;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * What may be shown of the sums of the inputs in {@code solvi.sum}, by one audit for each currency.
 */
final class AmountFigures {
  private record Book(
      String field,
      String currency,
      Map<AmountCell, Sum> cells,
      SubtractionAudit<AmountCell> audit) {}

  private final List<Book> books = new ArrayList<>();

  AmountFigures(ImpactPlan plan, ImpactTally tally) {
    for (String field : plan.sums.keySet()) {
      var byCurrency = new TreeMap<String, Map<AmountCell, Sum>>();
      tally
          .amounts
          .values()
          .forEach(
              (cell, sum) -> {
                if (cell.field().equals(field)) {
                  byCurrency
                      .computeIfAbsent(cell.currency(), unused -> new HashMap<>())
                      .put(cell, sum);
                }
              });
      byCurrency.forEach(
          (currency, cells) -> {
            var counts = new HashMap<AmountCell, Long>();
            cells.forEach((cell, sum) -> counts.put(cell, sum.count()));
            books.add(new Book(field, currency, cells, new SubtractionAudit<>(counts)));
          });
    }
  }

  /**
   * Returns the sums over some decisions, and takes them as shown. A field's hidden sums are one
   * entry, which names no currency.
   */
  ArrayNode json(Predicate<AmountCell> which) {
    ArrayNode json = Json.array();
    var hidden = new LinkedHashSet<String>();
    for (Book book : books) {
      Sum sum =
          book.cells.entrySet().stream()
              .filter(cell -> which.test(cell.getKey()))
              .map(Map.Entry::getValue)
              .reduce(Sum.ZERO, Sum::plus);
      if (sum.count() > 0 && book.audit.allows(which)) {
        json.addObject()
            .put("field", book.field)
            .put("currency", book.currency.isEmpty() ? null : Amounts.shown(book.currency))
            .set("total", PlainJson.tree(sum.total()));
      } else if (sum.count() > 0) {
        hidden.add(book.field);
      }
    }
    hidden.forEach(
        field -> json.addObject().put("field", field).putNull("currency").putNull("total"));
    return json;
  }
}
