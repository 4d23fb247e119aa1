package dev.solvi.bench.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/**
 * Times a search from inside the decision, from its first call, so that neither side's start-up
 * counts and both are timed alike.
 */
public final class Stopwatch {
  static final String FILE = "target/stopwatch.properties";
  static final String SECONDS = "seconds";

  private static final long START = System.nanoTime();
  private static final Properties READINGS = new Properties();
  private static final int TICKS_BETWEEN_READINGS = 256;
  private static long ticks;
  private static volatile long last;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Stopwatch::save));
  }

  private Stopwatch() {}

  static void tick() {
    if (++ticks % TICKS_BETWEEN_READINGS == 0) {
      last = System.nanoTime();
    }
  }

  static IllegalStateException crash(String name) {
    READINGS.putIfAbsent(name, secondsAt(System.nanoTime()));
    return new IllegalStateException(name);
  }

  private static String secondsAt(long nanos) {
    return Double.toString((nanos - START) / 1e9);
  }

  /** The copy of this class that ran only the cases has nothing to say. */
  static void save() {
    if (last != 0) {
      READINGS.setProperty(SECONDS, secondsAt(last));
      try (Writer out = Files.newBufferedWriter(Path.of(FILE))) {
        READINGS.store(out, null);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
