package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.run.CrashGuard;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Works on a baseline's items on many threads and hands the results back in the baseline's order,
 * so that no report depends on the number of threads. Only a few batches are in memory at once.
 */
final class OrderedPipeline<T> implements AutoCloseable {
  private static final int BATCH = 256;
  private static final int BATCH_CHARS = 1 << 19;

  /** What is done with one item, on any thread. */
  interface Work<T> {
    T apply(int index, Baseline.Item item);
  }

  private final Baseline baseline;
  private final Work<T> work;
  private final CrashGuard crashGuard;
  private final ExecutorService pool;
  private final int ahead;
  private final Deque<Future<List<T>>> running = new ArrayDeque<>();

  private Iterator<T> ready = Collections.emptyIterator();
  private int index;
  private boolean drained;

  OrderedPipeline(Baseline baseline, int threads, CrashGuard crashGuard, Work<T> work) {
    int count = threads > 0 ? threads : Runtime.getRuntime().availableProcessors();
    this.baseline = baseline;
    this.work = work;
    this.crashGuard = crashGuard;
    this.ahead = 2 * count + 1;
    this.pool =
        Executors.newFixedThreadPool(
            count,
            task -> {
              var thread = new Thread(task, "solvi-diff");
              thread.setDaemon(true);
              return thread;
            });
  }

  /** Returns the next result, or null after the last. */
  @Nullable T next() {
    try {
      return advance();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable T advance() throws IOException {
    while (!ready.hasNext()) {
      while (!drained && running.size() < ahead) {
        submitABatch();
      }
      if (running.isEmpty()) {
        return null;
      }
      ready = await(running.remove()).iterator();
    }
    return ready.next();
  }

  private void submitABatch() throws IOException {
    var items = new ArrayList<Baseline.Item>(BATCH);
    for (long weight = 0; items.size() < BATCH && weight < BATCH_CHARS && !drained; ) {
      Baseline.Item item = baseline.next();
      drained = item == null;
      if (item != null) {
        items.add(item);
        weight += item.weight();
      }
    }
    int first = index;
    index += items.size();
    running.add(pool.submit(() -> run(first, items)));
  }

  private List<T> run(int first, List<Baseline.Item> items) {
    var results = new ArrayList<T>(items.size());
    try {
      for (Baseline.Item item : items) {
        results.add(work.apply(first + results.size(), item));
      }
    } finally {
      crashGuard.enter(CrashGuard.IDLE);
    }
    return results;
  }

  private static <T> T await(Future<T> batch) throws InterruptedIOException {
    try {
      return batch.get();
    } catch (InterruptedException e) {
      throw new InterruptedIOException("interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
