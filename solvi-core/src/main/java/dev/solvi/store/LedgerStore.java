package dev.solvi.store;

import static java.util.function.Predicate.not;

import dev.solvi.Response;
import dev.solvi.internal.delivery.Delivery;
import dev.solvi.internal.delivery.DeliveryCounts;
import dev.solvi.internal.json.VersionException;
import dev.solvi.internal.muting.StoreMuting;
import dev.solvi.internal.store.ChainAudit;
import dev.solvi.internal.store.ChainLink;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerEntries;
import dev.solvi.internal.store.LedgerException;
import dev.solvi.internal.store.LedgerExport;
import dev.solvi.internal.store.LedgerRow;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A store as a ledger of the decisions' JSON. */
final class LedgerStore implements DecisionStore {
  private static final Duration CATCH_UP_WAIT = Duration.ofSeconds(30);

  final Delivery delivery;
  private final Ledger ledger;
  private final boolean writable;
  private volatile boolean closed;

  LedgerStore(Supplier<Ledger> location, StoreBuffer buffer, boolean writable) {
    this(translating(location), buffer, writable);
    if (!writable) {
      run(ledger::requireReadable);
    } else if (!StoreMuting.isOn()) {
      run(delivery::start);
    }
  }

  private LedgerStore(Ledger ledger, StoreBuffer buffer, boolean writable) {
    this.ledger = ledger;
    this.writable = writable;
    this.delivery = new Delivery(ledger, buffer.limits);
  }

  static LedgerStore inBackground(Supplier<Ledger> location, StoreBuffer buffer) {
    var store = new LedgerStore(translating(location), buffer, /* writable= */ true);
    if (!StoreMuting.isOn()) {
      store.delivery.startInBackground();
    }
    return store;
  }

  @Override
  public void append(Response decision) {
    if (takesWrites()) {
      run(() -> delivery.commit(entry(() -> decision)));
    }
  }

  /** Returns what makes a decision's entry, and fails only as a ledger does. */
  static Supplier<Ledger.Entry> entry(Supplier<Response> decision) {
    return () -> {
      try {
        return LedgerEntries.of(decision.get());
      } catch (LedgerException e) {
        throw e;
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
        throw new LedgerException("a decision cannot be written as JSON", RedactedException.of(e));
      }
    };
  }

  void expectWaitingCallers() {
    if (writable && !StoreMuting.isOn()) {
      delivery.reserveConnection();
    }
  }

  /** Whether a write is to be made, which it is not while solvi runs the application's code. */
  boolean takesWrites() {
    if (!writable || closed) {
      throw new StoreException(
          ledger + (closed ? " is closed" : " was opened for reading only"), null);
    }
    return !StoreMuting.isOn();
  }

  @Override
  public RecordingCounts counts() {
    DeliveryCounts counts = delivery.counts();
    long pending = counts.pending(); // first, so that one which is being settled is not missed
    return new RecordingCounts(counts.recorded(), pending, counts.dropped());
  }

  @Override
  public Optional<StoreException> failure() {
    return Optional.ofNullable(delivery.failure()).map(StoreException::new);
  }

  @Override
  public boolean flush(Duration timeout) {
    return delivery.flush(timeout);
  }

  @Override
  public Stream<Response> read(DecisionFilter filter) {
    long since = LedgerEntries.millis(filter.since, Long.MIN_VALUE);
    long until = LedgerEntries.millis(filter.until, Long.MAX_VALUE);
    Ledger.Cursor cursor = translating(() -> ledger.rows(since, until));
    var decisions =
        new Spliterators.AbstractSpliterator<Response>(Long.MAX_VALUE, Spliterator.ORDERED) {
          @Override
          public boolean tryAdvance(Consumer<? super Response> action) {
            Optional<LedgerRow> row = translating(() -> Optional.ofNullable(cursor.next()));
            row.filter(not(LedgerRow::isErased)).map(LedgerStore.this::decision).ifPresent(action);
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
    return new ChainCheck(translating(() -> ChainAudit.of(ledger, null)));
  }

  @Override
  public ChainCheck check(String head) {
    ChainLink noted = ChainLink.parse(head);
    return new ChainCheck(translating(() -> ChainAudit.of(ledger, noted)));
  }

  /** Goes by the rows' own times, so it also takes records that cannot be read. */
  @Override
  public long purge(Instant before) {
    return eraseRows(row -> Instant.ofEpochMilli(row.time()).isBefore(before));
  }

  @Override
  public long erase(DecisionFilter filter) {
    var selection = new DecisionFilterPass(filter, this::decision);
    long erased = eraseRows(selection::includes);
    selection.requireAllRead(erased + " decisions were erased, but there may be more: ");
    return erased;
  }

  private long eraseRows(Predicate<LedgerRow> unwanted) {
    if (!takesWrites()) {
      return 0;
    }
    storePending("nothing was erased");
    return translating(() -> ledger.erase(unwanted));
  }

  private void storePending(String otherwise) {
    if (!translating(() -> delivery.catchUp(CATCH_UP_WAIT))) {
      throw new StoreException(
          otherwise + ", as decisions are still pending for " + ledger, delivery.failure());
    }
  }

  @Override
  public ChainCheck export(DecisionFilter filter, Path file) {
    if (writable && !closed && !StoreMuting.isOn()) {
      storePending("nothing was exported");
    }
    var selection = new DecisionFilterPass(filter, this::decision);
    run(() -> LedgerExport.write(ledger, selection::excludes, file));
    try (DecisionStore copy = DecisionStore.openReadOnly(file.toString())) {
      return copy.check();
    }
  }

  @Override
  public void close() {
    closed = true;
    delivery.close();
  }

  @Override
  public String toString() {
    return ledger.toString();
  }

  private static void run(Runnable work) {
    try {
      work.run();
    } catch (LedgerException e) {
      throw new StoreException(e);
    }
  }

  private static <T> T translating(Supplier<T> work) {
    try {
      return work.get();
    } catch (LedgerException e) {
      throw new StoreException(e);
    }
  }
}
