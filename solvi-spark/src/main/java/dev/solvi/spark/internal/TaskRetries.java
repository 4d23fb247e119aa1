package dev.solvi.spark.internal;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;

/**
 * Has Spark repeat a task that its machine has failed, but none that the code or the baseline has.
 *
 * @param attempts how many Spark makes before it gives up
 * @param pauseMillis after the first, and longer after later ones, so that a database can come back
 */
record TaskRetries(int attempts, long pauseMillis) implements Serializable {
  /** Such a master ignores the setting, and takes the number from its own name. */
  private static final Pattern LOCAL = Pattern.compile("local(?:\\[[^,]*(?:,\\s*(\\d+))?])?");

  private static final long PAUSE_MILLIS = 3_000;

  static TaskRetries of(SparkConf conf) {
    Matcher local = LOCAL.matcher(conf.get("spark.master", ""));
    if (local.matches()) {
      return new TaskRetries(
          local.group(1) == null ? 1 : Integer.parseInt(local.group(1)), PAUSE_MILLIS);
    }
    return new TaskRetries(conf.getInt("spark.task.maxFailures", 4), PAUSE_MILLIS);
  }

  /**
   * Returns the reply of a step that has stopped.
   *
   * @param attempt from 0
   * @throws IOException for another attempt. Spark logs it, so it has nothing of the result
   */
  byte[] replyOrFail(GoalResult result, int attempt) throws IOException {
    if (!result.ofTheMachine() || attempt + 1 >= attempts) {
      return TaskReply.stopped(result);
    }
    try {
      Thread.sleep(pauseMillis * (attempt + 1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the task was cancelled, or its executor is ending");
    }
    throw new IOException(
        "the task's JVM, disk or connection has failed; the last attempt will say how");
  }
}
