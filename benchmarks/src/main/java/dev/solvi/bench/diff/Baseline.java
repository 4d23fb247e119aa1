package dev.solvi.bench.diff;

import dev.solvi.DecisionSystem;
import dev.solvi.bench.orders.OrderReview;
import dev.solvi.bench.orders.Orders;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerEntries;
import java.nio.file.Path;

/** A SQLite store of the unedited catalog's decisions. */
record Baseline(Path file, int size) {

  /** Fills the store in one transaction, since a commit for each decision would take too long. */
  static Baseline fill(Path file, int size) {
    DecisionSystem system = DecisionSystem.of(new OrderReview());
    try (Ledger ledger = Ledger.sqlite(file)) {
      ledger.append(
          Orders.of(0, size).map(order -> LedgerEntries.of(system.ask(order))).iterator());
    }
    return new Baseline(file, size);
  }
}
