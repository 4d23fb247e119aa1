package dev.solvi.bench.record;

import dev.solvi.DecisionSystem;
import dev.solvi.Response;
import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.ScratchStore;
import dev.solvi.bench.harness.Target;
import dev.solvi.bench.orders.OrderReview;
import dev.solvi.bench.orders.Orders;
import dev.solvi.internal.store.Ledger;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** Records decisions in a new store, then has the peer insert the very rows that this wrote. */
public final class RecordComparison implements Comparison {
  /** The microseconds that each side took for one decision. */
  private record Round(double solvi, double peer) {}

  private final DecisionSystem system = DecisionSystem.of(new OrderReview());

  @Override
  public String name() {
    return "record";
  }

  @Override
  public List<Row> run(Options options) throws IOException, SQLException {
    var rows = new ArrayList<Row>();
    for (int size : options.sizesOr(5_000)) {
      round(size); // warms up
      var rounds = new ArrayList<Round>();
      for (int i = 0; i < options.repeats(); i++) {
        rounds.add(round(size));
      }
      rows.add(
          new Row(
              String.format(Locale.ROOT, "Recording one of %,d decisions", size),
              new Samples(rounds.stream().map(Round::solvi).toList(), "us"),
              new Samples(rounds.stream().map(Round::peer).toList(), "us"),
              new Target.Faster(0.5)));
    }
    return rows;
  }

  private Round round(int size) throws IOException, SQLException {
    List<Response> decisions = Orders.of(0, size).map(order -> system.ask(order)).toList();
    try (var ours = new ScratchStore("recorded");
        var theirs = new ScratchStore("inserted")) {
      long solvi = time(ours.file(), decisions);
      try (Ledger ledger = Ledger.sqlite(ours.file());
          Ledger.Cursor cursor = ledger.read()) {
        var written = Stream.generate(cursor::next).takeWhile(Objects::nonNull).toList();
        if (written.size() != size) {
          throw new IllegalStateException(written.size() + " of " + size + " were recorded");
        }
        return new Round(solvi / 1e3 / size, InsertPeer.time(theirs.file(), written) / 1e3 / size);
      }
    }
  }

  private static long time(Path file, List<Response> decisions) {
    try (DecisionStore store = DecisionStore.open(file.toString())) {
      Recorder recorder = Recorder.strict(store);
      long start = System.nanoTime();
      decisions.forEach(recorder);
      return System.nanoTime() - start;
    }
  }
}
