package dev.solvi.internal.delivery;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Batches in the order in which they are to be written. The last takes new decisions until it is
 * handed out. Callers meet here, so nothing slow is done under its lock.
 */
final class BatchQueue {
  private final SpillFolder folder;
  private final long memoryLimit;
  private final Deque<Batch> all = new ArrayDeque<>();
  private final Deque<Batch> onlyInMemory = new ArrayDeque<>();
  private @Nullable Batch filling;
  private boolean fillingIsAwaited;
  private volatile long weight;
  private boolean closed;

  BatchQueue(SpillFolder folder, long memoryLimit) {
    this.folder = folder;
    this.memoryLimit = memoryLimit;
  }

  /** Returns the batch that has taken the decision, or null if the queue is full or closed. */
  synchronized @Nullable Batch add(PendingDecision decision, long bytes) {
    if (closed || weight >= memoryLimit) {
      return null;
    }
    Batch batch = filling;
    if (batch == null || batch.isFull()) {
      batch = new Batch(folder);
      filling = batch;
      fillingIsAwaited = false;
      all.add(batch);
      onlyInMemory.add(batch);
    }
    batch.add(decision, bytes);
    weight += bytes;
    return batch;
  }

  synchronized void addLeftover(SpillFile file) {
    all.add(new Batch(folder, file));
  }

  /** Returns about how many bytes the batches take that are only in memory. */
  long weight() {
    return weight;
  }

  /** Returns for how long the next batch has been waiting. */
  synchronized long delayNanos() {
    return all.isEmpty() ? 0 : all.getFirst().ageNanos();
  }

  /** Notes that somebody waits for all that is here now. */
  synchronized void noteAWaiter() {
    fillingIsAwaited = true;
  }

  /** Whether the next batch has nothing to gain by gathering more decisions, or must not. */
  synchronized boolean isNextDue() {
    return !all.isEmpty() && (fillingIsAwaited || !all.getFirst().equals(filling));
  }

  synchronized @Nullable Batch last() {
    return all.peekLast();
  }

  synchronized @Nullable Batch nextToWrite() {
    return handOut(all.peekFirst());
  }

  /** Returns the oldest batch that is only in memory, if it is at least so old. */
  synchronized @Nullable Batch nextToSpill(long ageNanos) {
    Batch oldest = onlyInMemory.peekFirst();
    return oldest != null && oldest.ageNanos() >= ageNanos ? handOut(oldest) : null;
  }

  private @Nullable Batch handOut(@Nullable Batch batch) {
    filling = batch == filling ? null : filling;
    return batch;
  }

  synchronized void spilled(Batch batch) {
    if (onlyInMemory.remove(batch)) {
      weight -= batch.weight();
    }
  }

  /** Notes that the oldest batch has lost its file. */
  synchronized void unspilled(Batch batch) {
    spilled(batch);
    onlyInMemory.addFirst(batch);
    weight += batch.weight();
  }

  synchronized void remove(Batch batch) {
    spilled(batch);
    all.remove(batch);
  }

  /** Takes no more decisions. */
  synchronized void close() {
    closed = true;
    filling = null;
  }

  /** Removes and returns the batches that are only in memory. */
  synchronized List<Batch> removeUnspilled() {
    List<Batch> unspilled = List.copyOf(onlyInMemory);
    unspilled.forEach(this::remove);
    filling = null;
    return unspilled;
  }
}
