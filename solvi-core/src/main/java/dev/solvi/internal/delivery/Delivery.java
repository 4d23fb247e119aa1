package dev.solvi.internal.delivery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.solvi.Response;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes decisions to a ledger on a thread of its own. So concurrent ones share a commit, and no
 * caller's interrupt or transaction meets the ledger's. Thread-safe.
 */
public final class Delivery implements AutoCloseable {

  private static final long COMMIT_WAIT = SECONDS.toNanos(10);
  private static final long SHORT_WAIT = MILLISECONDS.toNanos(250);
  private static final long START_RETRY = SECONDS.toNanos(1);
  private static final long DISCONNECT_WAIT = SECONDS.toNanos(2);

  /**
   * How long decisions gather for a commit if nobody waits for them. A commit costs as much as
   * dozens of decisions, and the application pays for it in processor time.
   */
  private static final long GATHERING = MILLISECONDS.toNanos(100);

  /** About how many times the memory of its text a decision takes as objects. */
  private static final int OBJECT_OVERHEAD = 4;

  /** About how many bytes the objects around an entry's text take. */
  private static final int ENTRY_OVERHEAD = 256;

  /** Keeps the typical size up to date while the writer is stuck and so measures nothing. */
  private static final int MEASURED_EVERY = 128;

  private final Ledger ledger;
  private final DeliveryCounts counts = new DeliveryCounts();
  private final ScheduledThreadPoolExecutor thread = CoalescedTask.newThread("solvi-store");
  private final HandlerThread handlers = new HandlerThread();
  private final BatchWriter writer;
  private final BatchQueue awaited;
  private final CoalescedTask committing = new CoalescedTask(thread, this::commitAwaited);
  private final CoalescedTask starting = new CoalescedTask(thread, this::tryToStart);
  private final Backlog backlog;
  private final DeliveryExitHook exitHook;
  private final AtomicBoolean reserved = new AtomicBoolean();
  private final AtomicLong sent = new AtomicLong();

  private volatile int typicalSize;
  private volatile boolean closed;

  public Delivery(Ledger ledger, BufferLimits limits) {
    var folder = new SpillFolder(() -> limits.folderFor(ledger), limits.disk());
    this.ledger = ledger;
    this.writer = new BatchWriter(ledger, handlers::report);
    this.awaited = new BatchQueue(folder, Long.MAX_VALUE);
    this.backlog = new Backlog(writer, thread, folder, limits.memory(), counts, handlers);
    // It does not close: the application's own hooks run at the same time, and may still decide.
    this.exitHook = new DeliveryExitHook(backlog::drainOrDrop);
  }

  /** Creates the ledger if need be, and starts to deliver what earlier runs have left pending. */
  public void start() {
    ledger.prepare();
    try {
      resume();
    } catch (LedgerException e) {
      close();
      throw e;
    }
  }

  /** Does the same on the writing thread, and tries again for as long as the ledger is down. */
  public void startInBackground() {
    starting.runIn(0);
  }

  private void tryToStart() {
    try {
      if (!closed) {
        writer.prepare();
        resume();
      }
    } catch (LedgerException e) {
      writer.failed(e);
      starting.runIn(START_RETRY);
    }
  }

  private void resume() {
    try {
      backlog.resume();
    } catch (IOException e) {
      throw new LedgerException("cannot read the decisions that are pending for " + ledger, e);
    }
  }

  /** Returns once the entry survives a crash, or throws. It is not stored later. */
  public void commit(Supplier<Ledger.Entry> entry) {
    var failure = new CompletableFuture<LedgerException>();
    PendingDecision decision = pending(entry, failure::complete);
    if (decision.encode()) {
      Batch batch = awaited.add(decision, 1 + decision.entry().record().length());
      committing.runIn(0);
      if (batch == null) {
        decision.drop(closedFailure());
      } else if (!batch.await(COMMIT_WAIT) || !decision.wasStored()) {
        decision.drop(
            new LedgerException("cannot write to " + ledger + ": it was busy or silent for 10 s"));
      }
    }
    if (!decision.wasStored()) {
      throw failure.join();
    }
  }

  private void commitAwaited() {
    Batch batch = awaited.nextToWrite();
    if (batch == null) {
      return;
    }
    try {
      writer.write(batch);
    } catch (LedgerException e) {
      batch.drop(e);
    } finally {
      awaited.remove(batch);
      batch.finish();
      committing.runIn(0);
    }
  }

  /** Takes a pool's connection for good, before callers who hold all others come to wait. */
  public void reserveConnection() {
    if (ledger.file() == null && reserved.compareAndSet(false, true)) {
      ledger.stayConnected();
      thread.execute(ledger::prepare); // if this fails, the first commit connects
    }
  }

  /** Has the entry stored now or later, and waits briefly if the ledger is keeping up. */
  public void offer(Supplier<Ledger.Entry> entry, Consumer<LedgerException> onDrop) {
    boolean keepingUp = writer.failure() == null && backlog.delayNanos() < SHORT_WAIT;
    Batch batch = encodeAndBuffer(entry, 0, onDrop);
    if (batch != null && keepingUp) {
      batch.await(SHORT_WAIT);
    }
    spillIfExiting();
  }

  /**
   * Has the entry made and stored on other threads. The caller makes only the first and a few more,
   * by which sizes are estimated, and those that would fill more than half of the memory.
   *
   * @param decision what the entry keeps in memory until it is made
   */
  public void send(
      Response decision, Supplier<Ledger.Entry> entry, Consumer<LedgerException> onDrop) {
    exitHook.register();
    if (exitHook.isExiting()) {
      offer(entry, onDrop); // the JVM may end at any moment
      return;
    }
    Supplier<Ledger.Entry> measured = () -> measured(entry.get());
    long estimate = Math.max((long) OBJECT_OVERHEAD * typicalSize, DecisionWeight.of(decision));
    if (sent.getAndIncrement() % MEASURED_EVERY != 0 && backlog.staysHalfEmptyWith(estimate)) {
      buffer(measured, estimate, GATHERING, onDrop);
    } else {
      encodeAndBuffer(measured, GATHERING, onDrop);
    }
    spillIfExiting();
  }

  private Ledger.Entry measured(Ledger.Entry entry) {
    typicalSize = Math.max(entry.record().length(), typicalSize - typicalSize / 8);
    return entry;
  }

  /** The exit hook may have ended already, while the application's own hooks still decide. */
  private void spillIfExiting() {
    if (exitHook.isExiting()) {
      backlog.spillOrDrop();
    }
  }

  private @Nullable Batch encodeAndBuffer(
      Supplier<Ledger.Entry> encoder, long delay, Consumer<LedgerException> onDrop) {
    Ledger.Entry entry;
    try {
      entry = encoder.get();
    } catch (LedgerException e) {
      refuse(e, onDrop);
      return null;
    }
    return buffer(() -> entry, entry.record().length() + ENTRY_OVERHEAD, delay, onDrop);
  }

  private @Nullable Batch buffer(
      Supplier<Ledger.Entry> entry, long bytes, long delay, Consumer<LedgerException> onDrop) {
    exitHook.register();
    Batch batch = backlog.add(pending(entry, handlers.telling(onDrop)), bytes, delay);
    if (batch == null) {
      counts.pending.decrementAndGet();
      refuse(closed ? closedFailure() : fullFailure(), onDrop);
    }
    return batch;
  }

  /** Tells the handler on the caller's own thread. */
  private void refuse(LedgerException why, Consumer<LedgerException> onDrop) {
    counts.addDropped();
    onDrop.accept(why);
  }

  private PendingDecision pending(Supplier<Ledger.Entry> entry, Consumer<LedgerException> onDrop) {
    counts.pending.incrementAndGet();
    return new PendingDecision(entry, counts, onDrop);
  }

  private LedgerException fullFailure() {
    return new LedgerException(
        "a decision was dropped, as the buffer of %s is full: %s"
            .formatted(ledger, backlog.whyFull()));
  }

  private LedgerException closedFailure() {
    return new LedgerException(ledger + " is closed");
  }

  public DeliveryCounts counts() {
    return counts;
  }

  /** Returns why the last write failed, if it did. */
  public @Nullable LedgerException failure() {
    return writer.failure();
  }

  /** Waits until nothing that was offered or sent so far is pending, and says whether it is so. */
  public boolean flush(Duration timeout) {
    long start = System.nanoTime();
    long nanos = TimeUnit.NANOSECONDS.convert(timeout);
    boolean flushed = backlog.flush(nanos);
    handlers.await(nanos - (System.nanoTime() - start));
    return flushed;
  }

  /** Stores what is pending here, and what other stores have put in the buffer's folder. */
  public boolean catchUp(Duration timeout) {
    resume();
    return backlog.flush(timeout.toNanos());
  }

  /** Stores what is pending for as long as the ledger takes it, and puts the rest on disk. */
  public void drain() {
    backlog.drain();
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    awaited.close();
    backlog.close();
    Batch last = awaited.last();
    if (last != null) {
      last.await(COMMIT_WAIT);
    }
    // Behind a write that is stuck, the connection is closed after this has returned.
    var disconnected = new CompletableFuture<Boolean>();
    thread.execute(
        () -> {
          ledger.close();
          disconnected.complete(true);
        });
    thread.shutdown();
    disconnected.completeOnTimeout(false, DISCONNECT_WAIT, TimeUnit.NANOSECONDS).join();
    handlers.close();
    exitHook.remove();
  }
}
