package dev.solvi.internal.delivery;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * The decisions whose callers do not depend on them. The writer's thread tries the oldest batch
 * until it is stored. A second thread moves what has waited for a second, or fills the memory, to
 * disk, since the writer may be stuck.
 */
final class Backlog {
  private static final System.Logger LOG = System.getLogger("dev.solvi.store");

  private static final long SPILL_AGE = SECONDS.toNanos(1);
  private static final long SPILL_CHECK = MILLISECONDS.toNanos(20);
  private static final long FIRST_RETRY = MILLISECONDS.toNanos(25);
  private static final long LAST_RETRY = SECONDS.toNanos(1);
  private static final long DRAIN_STALL = Ledger.LOCK_TIMEOUT.toNanos();
  private static final long DRAIN_LIMIT = SECONDS.toNanos(20);

  private final BatchWriter writer;
  private final DeliveryCounts counts;
  private final HandlerThread handlers;
  private final SpillFolder folder;
  private final long memory;
  private final BatchQueue queue;
  private final ScheduledThreadPoolExecutor spillThread = CoalescedTask.newThread("solvi-spill");
  private final CoalescedTask writing;
  private final CoalescedTask spilling = new CoalescedTask(spillThread, this::spillSome);

  private long retryDelay = FIRST_RETRY;
  private volatile long retryAt = System.nanoTime();
  private volatile @Nullable String spillFailure;
  private volatile boolean stopped;

  Backlog(
      BatchWriter writer,
      ScheduledThreadPoolExecutor writerThread,
      SpillFolder folder,
      long memory,
      DeliveryCounts counts,
      HandlerThread handlers) {
    this.writer = writer;
    this.folder = folder;
    this.memory = memory;
    this.counts = counts;
    this.handlers = handlers;
    this.queue = new BatchQueue(folder, memory);
    this.writing = new CoalescedTask(writerThread, this::writeOldest);
  }

  /** Starts to deliver what earlier runs and other stores have left on disk. */
  void resume() throws IOException {
    for (SpillFile file : folder.leftovers()) {
      counts.pending.addAndGet(file.size());
      queue.addLeftover(file);
      writing.runIn(0);
    }
  }

  /** Returns the decision's batch, which is written after the delay; null if there is no room. */
  @Nullable Batch add(PendingDecision decision, long bytes, long delayNanos) {
    Batch batch = queue.add(decision, bytes);
    if (delayNanos == 0) {
      hurry();
    } else {
      writing.runIn(delayNanos);
    }
    spilling.runIn(SPILL_CHECK);
    return batch;
  }

  /** Ends the gathering, since somebody waits. */
  private void hurry() {
    queue.noteAWaiter();
    writing.runNow();
  }

  /** Says why there is no room. */
  String whyFull() {
    String why = spillFailure;
    return why != null ? why : "decisions come faster than the disk takes them";
  }

  boolean staysHalfEmptyWith(long bytes) {
    return queue.weight() + bytes <= memory / 2;
  }

  long delayNanos() {
    return queue.delayNanos();
  }

  private void writeOldest() {
    if (stopped) {
      return;
    }
    long wait = retryAt - System.nanoTime();
    Batch batch = wait > 0 ? null : queue.nextToWrite();
    if (batch != null) {
      try {
        write(batch);
        queue.remove(batch);
        batch.finish();
        retryDelay = FIRST_RETRY;
      } catch (LedgerException e) {
        retryAt = System.nanoTime() + retryDelay;
        retryDelay = Math.min(2 * retryDelay, LAST_RETRY);
      } finally {
        goOn();
      }
    } else if (wait > 0) {
      writing.runIn(Math.min(wait, FIRST_RETRY)); // a flush may cut the wait short
    }
  }

  private void goOn() {
    if (queue.isNextDue()) {
      writing.runNow();
    } else {
      writing.runIn(0); // unless decisions are gathering, and it is due to run later
    }
  }

  private void write(Batch batch) {
    try {
      for (boolean due = true; due; ) {
        due = !writeUnlessMissing(batch) && recover(batch);
      }
    } catch (SpillFolder.DamagedException e) {
      lose(batch, e.getMessage());
    } catch (IOException e) {
      var failure = new LedgerException("cannot use the pending decisions on disk: " + e, e);
      writer.failed(failure);
      throw failure;
    }
  }

  /** Returns false if the batch's file is not there under the name that it had. */
  private boolean writeUnlessMissing(Batch batch) throws IOException {
    try {
      try {
        batch.load(this::revive);
        writer.write(batch);
        return true;
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  /** Finds out what has become of a missing file, and says whether the batch is to be written. */
  private boolean recover(Batch batch) throws IOException {
    if (batch.findFile()) {
      return true;
    }
    EntryMark mark = batch.mark();
    if (mark != null && writer.hasStored(mark)) {
      counts.pending.addAndGet(-batch.sizeOnDisk());
      LOG.log(INFO, "Another process has stored " + batch.sizeOnDisk() + " pending decisions");
      return false;
    }
    if (batch.findFile()) { // a listing can miss a file that is being renamed
      return true;
    }
    if (batch.continueInMemory()) {
      queue.unspilled(batch);
      spilling.runIn(SPILL_CHECK);
      return true;
    }
    lose(batch, "their file was removed from the buffer's folder");
    return false;
  }

  private void lose(Batch batch, @Nullable String why) {
    int size = batch.sizeOnDisk();
    counts.dropped.addAndGet(size);
    counts.pending.addAndGet(-size);
    handlers.report(new LedgerException(size + " pending decisions were dropped: " + why));
  }

  private PendingDecision revive(Ledger.Entry entry) {
    return new PendingDecision(() -> entry, counts, handlers::report);
  }

  private void spillSome() {
    boolean spilled = false;
    try {
      spilled = spill(/* all= */ false);
    } finally {
      if (queue.weight() > 0) {
        spilling.runIn(spilled ? SPILL_CHECK : 10 * SPILL_CHECK);
      }
    }
  }

  /** Returns false if the disk does not take a batch. */
  private boolean spill(boolean all) {
    try {
      for (Batch batch;
          (batch = queue.nextToSpill(all || queue.weight() > memory / 4 ? 0 : SPILL_AGE))
              != null; ) {
        batch.spill();
        queue.spilled(batch);
        spillFailure = null;
      }
      return true;
    } catch (IOException | LedgerException e) {
      if (spillFailure == null) {
        LOG.log(WARNING, "Pending decisions are kept in memory only: " + e);
      }
      spillFailure = "cannot keep them on disk: " + e;
      return false;
    }
  }

  /** Waits until all that is pending now is stored or dropped, and says whether it is. */
  boolean flush(long nanos) {
    retryAt = System.nanoTime();
    hurry();
    Batch last = queue.last();
    return last == null || last.await(stopped ? 0 : nanos);
  }

  /**
   * Stores what is pending for as long as the ledger takes it, and puts the rest on disk. Returns
   * false if the disk does not take it either.
   */
  @SuppressWarnings("ReferenceEquality") // each failure is another object
  boolean drain() {
    long start = System.nanoTime();
    LedgerException earlier = writer.failure();
    retryAt = start;
    hurry();
    for (Batch last = queue.last(); last != null && !stopped && !last.await(FIRST_RETRY); ) {
      long waited = System.nanoTime() - start;
      LedgerException failure = writer.failure();
      if ((failure != null && failure != earlier)
          || Math.min(waited, writer.nanosSinceSuccess()) > DRAIN_STALL
          || waited > DRAIN_LIMIT) {
        break;
      }
    }
    return spill(/* all= */ true);
  }

  /** Drains as if for the last time, and drops what is left in memory. */
  void drainOrDrop() {
    if (!drain()) {
      var why = new LedgerException("a pending decision was dropped on closing: " + whyFull());
      for (Batch batch : queue.removeUnspilled()) {
        batch.drop(why);
        handlers.awaitBeforeEnding(); // all batches at once could overfill its queue
      }
    } else {
      handlers.awaitBeforeEnding();
    }
  }

  /** Leaves nothing in memory alone, for a JVM that may end at any moment. */
  void spillOrDrop() {
    if (!spill(/* all= */ true)) {
      drainOrDrop();
    }
  }

  void close() {
    queue.close();
    drainOrDrop();
    stopped = true;
    spillThread.shutdown();
  }
}
