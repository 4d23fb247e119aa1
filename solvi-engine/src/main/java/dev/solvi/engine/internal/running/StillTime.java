package dev.solvi.engine.internal.running;

import java.time.Instant;
import java.util.concurrent.TimeUnit;

/**
 * Holds a decision's time still, unless its code keeps asking for seconds on end. Such code waits
 * for a deadline, which would never come.
 */
final class StillTime {
  private static final int READS_OF_A_WAIT = 20;
  private static final long NANOS_OF_A_WAIT = TimeUnit.SECONDS.toNanos(2);

  private int reads;
  private long since;
  private boolean running;

  synchronized Instant read(Instant time) {
    if (running) {
      return time.plusNanos(System.nanoTime() - since);
    }
    if (reads < READS_OF_A_WAIT) {
      reads++;
      since = System.nanoTime();
    } else if (System.nanoTime() - since > NANOS_OF_A_WAIT) {
      running = true;
      since = System.nanoTime();
    }
    return time;
  }
}
