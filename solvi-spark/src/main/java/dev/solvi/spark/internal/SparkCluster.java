package dev.solvi.spark.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Function1;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** A connection to Spark that never waits for ever, and words its failures for the user. */
final class SparkCluster implements AutoCloseable {
  private static final String WAIT = "spark.solvi.wait";
  private static final long POLL_MILLIS = 200;
  private static final long PROGRESS_SECONDS = 5;
  private static final long REPEAT_SECONDS = 60;
  private static final String WAITING = "Waiting for an executor";

  /** Takes the results of tasks one at a time, so that the driver never holds them all. */
  interface Receiver {
    void accept(int task, byte[] reply) throws IOException;
  }

  private final JavaSparkContext spark;
  private final long patienceSeconds;
  private final Consumer<String> progress;

  SparkCluster(SparkConf conf, Consumer<String> progress) {
    // A shared cluster may keep an application in its queue.
    boolean standalone = conf.get("spark.master", "").startsWith("spark://");
    this.patienceSeconds = conf.getTimeAsSeconds(WAIT, standalone ? "2m" : "1h");
    this.progress = progress;
    // The limit is on the sum of all results, although each is written down as it comes.
    conf.set("spark.driver.maxResultSize", "0");
    this.spark = connect(conf);
    spark.setJobGroup("solvi", "solvi diff", true);
  }

  private JavaSparkContext connect(SparkConf conf) {
    var context = new CompletableFuture<JavaSparkContext>();
    // A thread of its own keeps the class loader that has the bundle.
    var thread =
        new Thread(
            () -> context.completeAsync(() -> new JavaSparkContext(conf), Runnable::run),
            "solvi-connect");
    thread.setDaemon(true);
    thread.start();
    try {
      return context.get(patienceSeconds, SECONDS);
    } catch (ExecutionException e) {
      SafeErrors.withoutData(e).printStackTrace();
      throw trouble("Spark did not start (" + SafeErrors.describe(e) + ")");
    } catch (TimeoutException e) {
      throw trouble(
          "the master has not accepted the application in " + patienceSeconds + " seconds");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DiffStopped("the driver was interrupted");
    }
  }

  JavaSparkContext spark() {
    return spark;
  }

  /** Waits for the executors that come at once, and returns how many tasks they can run. */
  int slots() throws IOException {
    run(WAITING, List.of(new byte[0]), new Echo(), (task, reply) -> {});
    int cores = spark.defaultParallelism();
    for (int before = 0, rounds = 0; cores > before && rounds < 15; rounds++) {
      pause(2_000);
      before = cores;
      cores = spark.defaultParallelism();
    }
    return Math.max(1, cores / spark.getConf().getInt("spark.task.cpus", 1));
  }

  /** Runs a task for each order. If the receiver throws, the others are cancelled. */
  void run(
      String activity,
      List<byte[]> orders,
      Function1<Iterator<byte[]>, byte[]> task,
      Receiver receiver)
      throws IOException {
    var done = new AtomicInteger();
    var refused = new CompletableFuture<RuntimeException>();
    List<Object> partitions = IntStream.range(0, orders.size()).<Object>mapToObj(i -> i).toList();
    var job =
        spark
            .sc()
            .submitJob(
                spark.parallelize(orders, orders.size()).rdd(),
                task,
                CollectionConverters.asScala(partitions).toList(),
                (Object index, byte[] reply) -> {
                  try {
                    receiver.accept((Integer) index, reply);
                  } catch (IOException e) {
                    refused.complete(new UncheckedIOException(e));
                  } catch (RuntimeException e) {
                    refused.complete(e); // Spark would log it
                  }
                  done.incrementAndGet();
                  return BoxedUnit.UNIT;
                },
                () -> BoxedUnit.UNIT);
    long lastBusy = System.nanoTime();
    long lastShown = lastBusy;
    String shown = "";
    for (int seen = 0; !job.isCompleted() && !refused.isDone(); pause(POLL_MILLIS)) {
      long now = System.nanoTime();
      if (isBusy() || seen < done.get()) {
        seen = done.get();
        lastBusy = now;
      } else if (now - lastBusy > SECONDS.toNanos(patienceSeconds) || spark.sc().isStopped()) {
        throw trouble(
            "no executor has taken a task for " + (now - lastBusy) / 1_000_000_000 + " seconds");
      }
      boolean idle = now - lastBusy >= SECONDS.toNanos(PROGRESS_SECONDS);
      String line =
          idle || activity.equals(WAITING)
              ? WAITING
              : activity + ": " + seen + " of " + orders.size();
      if (now - lastShown
          > SECONDS.toNanos(line.equals(shown) ? REPEAT_SECONDS : PROGRESS_SECONDS)) {
        lastShown = now;
        shown = line;
        progress.accept(line);
      }
    }
    if (refused.isDone()) {
      throw refused.join();
    } else if (job.value().get().isFailure()) {
      throw trouble(
          "Spark has given up (" + SafeErrors.describe(job.value().get().failed().get()) + ")");
    }
  }

  private boolean isBusy() {
    return Stream.of(spark.sc().statusTracker().getExecutorInfos())
        .anyMatch(executor -> executor.numRunningTasks() > 0);
  }

  /** A master of another version drops what it cannot read, so it looks like one that is busy. */
  private DiffStopped trouble(String what) {
    return new DiffStopped(
        ("%s. Check that the cluster runs Spark %s (or set solvi.sparkVersion), that it has workers with free cores and"
                + " memory, and that they can reach the driver. %s sets how long to wait; Spark's log has the rest")
            .formatted(what, org.apache.spark.package$.MODULE$.SPARK_VERSION(), WAIT));
  }

  private static void pause(long millis) throws InterruptedIOException {
    try {
      MILLISECONDS.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the driver was interrupted");
    }
  }

  /** Also ends the tasks that are still running. */
  @Override
  public void close() {
    spark.close();
  }

  private static final class Echo extends AbstractFunction1<Iterator<byte[]>, byte[]>
      implements Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public byte[] apply(Iterator<byte[]> partition) {
      return partition.next();
    }
  }
}
