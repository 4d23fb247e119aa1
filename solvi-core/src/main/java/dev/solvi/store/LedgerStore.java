package dev.solvi.store;

import dev.solvi.Response;
import dev.solvi.internal.json.VersionException;
import dev.solvi.internal.muting.StoreMuting;
import dev.solvi.internal.store.ChainVerifier;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerEntries;
import dev.solvi.internal.store.LedgerException;
import dev.solvi.internal.store.LedgerRow;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A store as a ledger of the decisions' JSON. */
final class LedgerStore implements DecisionStore {
  private final Ledger ledger;
  private final boolean writable;
  private volatile boolean closed;

  LedgerStore(Supplier<Ledger> location, boolean writable) {
    this.ledger = translating(location);
    this.writable = writable;
    if (!writable) {
      run(ledger::requireReadable);
    } else if (!StoreMuting.isOn()) {
      run(ledger::prepare);
    }
  }

  @Override
  public void append(Response decision) {
    if (!writable || closed) {
      throw new StoreException(
          ledger + (closed ? " is closed" : " was opened for reading only"), null);
    }
    if (!StoreMuting.isOn()) {
      run(() -> ledger.append(List.of(LedgerEntries.of(decision)).iterator()));
    }
  }

  @Override
  public Stream<Response> read(DecisionFilter filter) {
    long since = LedgerEntries.millis(filter.since, Long.MIN_VALUE);
    long until = LedgerEntries.millis(filter.until, Long.MAX_VALUE);
    Ledger.Cursor cursor = translating(() -> ledger.read(since, until));
    var decisions =
        new Spliterators.AbstractSpliterator<Response>(Long.MAX_VALUE, Spliterator.ORDERED) {
          @Override
          public boolean tryAdvance(Consumer<? super Response> action) {
            Optional<LedgerRow> row = translating(() -> Optional.ofNullable(cursor.next()));
            row.map(LedgerStore.this::decision).ifPresent(action);
            return row.isPresent();
          }
        };
    return StreamSupport.stream(decisions, false)
        .onClose(() -> run(cursor::close))
        .filter(filter::matches)
        .limit(filter.limit);
  }

  private Response decision(LedgerRow row) {
    if (row.flaw() != null) {
      throw new StoreException(ledger + ":" + row.sequence() + ": " + row.flaw(), null);
    }
    try {
      return Response.fromJson(row.record());
    } catch (IllegalArgumentException e) {
      throw new StoreException(
          "record " + row.sequence() + " of " + ledger + " cannot be read",
          e instanceof VersionException ? e : RedactedException.of(e));
    }
  }

  @Override
  public ChainCheck check() {
    return translating(
        () -> {
          var chain = new ChainVerifier();
          long records = 0;
          try (Ledger.Cursor cursor = ledger.read()) {
            for (LedgerRow row = cursor.next(); row != null; row = cursor.next(), records++) {
              chain.add(row, row.isIntact());
            }
            return new ChainCheck(records, chain.end(cursor.head()));
          }
        });
  }

  @Override
  public void close() {
    closed = true;
    ledger.close();
  }

  @Override
  public String toString() {
    return ledger.toString();
  }

  private static void run(Runnable work) {
    try {
      work.run();
    } catch (LedgerException e) {
      throw new StoreException(e.getMessage(), e.getCause());
    }
  }

  private static <T> T translating(Supplier<T> work) {
    try {
      return work.get();
    } catch (LedgerException e) {
      throw new StoreException(e.getMessage(), e.getCause());
    }
  }
}
