package dev.solvi.bench.diff;

import dev.solvi.DecisionSystem;
import dev.solvi.bench.orders.Order;
import dev.solvi.bench.orders.OrderDesk;
import dev.solvi.bench.orders.OrderReview;
import dev.solvi.bench.orders.Orders;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerEntries;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;

/** A SQLite store, or a folder of logs, of the unedited code's decisions. */
record Baseline(Subject subject, Path file, int size) {
  /** Few enough for a recorder's buffer. */
  private static final int BETWEEN_FLUSHES = 2_000;

  /** The two forms of the order review. */
  enum Subject {
    CATALOG,
    METHOD;

    String words() {
      return this == CATALOG ? "a catalog" : "a plain method";
    }

    /** Returns what a diff needs to find it. */
    List<String> options() {
      return this == CATALOG ? List.of() : List.of("-Dsolvi.method=" + OrderDesk.REVIEW);
    }
  }

  static Baseline fill(Subject subject, Path file, int size) {
    if (subject == Subject.CATALOG) {
      askTheCatalog(file, size);
    } else {
      recordTheMethod(file, size);
    }
    return new Baseline(subject, file, size);
  }

  /** Fills the store in one transaction, since a commit for each decision would take too long. */
  private static void askTheCatalog(Path file, int size) {
    DecisionSystem system = DecisionSystem.of(new OrderReview());
    try (Ledger ledger = Ledger.sqlite(file)) {
      ledger.append(
          Orders.of(0, size).map(order -> LedgerEntries.of(system.ask(order))).iterator());
    }
  }

  /** A decision that is lost shows in the counts of the diff. */
  private static void recordTheMethod(Path file, int size) {
    var desk = new OrderDesk();
    try (DecisionStore store = DecisionStore.open(file.toString());
        Recorder recorder = Recorder.background(store, Throwable::printStackTrace)) {
      Iterator<Order> orders = Orders.of(0, size).iterator();
      for (int count = 1; orders.hasNext(); count++) {
        Order order = orders.next();
        recorder.record(OrderDesk.REVIEW, order, () -> desk.review(order));
        if (count % BETWEEN_FLUSHES == 0 || count == size) {
          store.flush(Duration.ofMinutes(1));
        }
      }
    }
  }
}
