package dev.solvi.spark.internal;

import dev.solvi.launcher.SparkJob;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.network.util.JavaUtils;

/** Fits the forks, which Spark knows nothing of, into what it gives an executor. */
final class ForkSize {
  private static final String HEAP = "-Xmx";
  private static final String USUAL_HEAP = HEAP + "1g";

  /** What a JVM takes besides its heap. Spark's own allowance for an executor is the same. */
  private static final long BESIDES_THE_HEAP_MB = 384;

  private ForkSize() {}

  /**
   * Returns options for a fork that has so many cores. A JVM's own choice is for a whole machine.
   */
  static List<String> options(int cores) {
    return List.of(USUAL_HEAP, "-XX:ActiveProcessorCount=" + cores);
  }

  /** YARN and Kubernetes kill an executor whose processes take more than it has asked for. */
  static void reserveMemory(SparkConf conf, SparkJob job) {
    String heap =
        job.options().stream().filter(it -> it.startsWith(HEAP)).reduce(USUAL_HEAP, (a, b) -> b);
    long each =
        (JavaUtils.byteStringAsBytes(heap.substring(HEAP.length())) >> 20) + BESIDES_THE_HEAP_MB;
    int forks =
        Math.max(1, conf.getInt("spark.executor.cores", 1) / conf.getInt("spark.task.cpus", 1));
    conf.setIfMissing("spark.executor.memoryOverhead", (BESIDES_THE_HEAP_MB + forks * each) + "m");
  }
}
