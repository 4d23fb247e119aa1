package dev.solvi.engine.internal.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Has a second core load and verify the classes that a goal is about to need, which is nearly half
 * of the work of a fork's start. It initialises no class, so a list that is out of date only costs
 * time. {@code benchmarks/preload} writes the lists.
 */
public final class ClassPreloader {
  /** Fair, or the loading thread would keep it to the end of its list. */
  private static final Lock LOADING = new ReentrantLock(true);

  private ClassPreloader() {}

  /** Starts to load the classes of a list, which is {@code cases} or {@code diff}. */
  public static void start(String list) {
    if (Runtime.getRuntime().availableProcessors() == 1) {
      return;
    }
    Thread thread =
        new Thread("solvi-preload") {
          @Override
          public void run() {
            try {
              for (String name : namesIn(list)) {
                load(name);
              }
            } catch (OutOfMemoryError ignored) {
              // The thread that has filled the heap reports it.
            }
          }
        };
    thread.setDaemon(true);
    thread.start();
  }

  static String[] namesIn(String list) {
    String resource = "/dev/solvi/engine/preload/" + list + ".txt";
    try (InputStream in = requireNonNull(ClassPreloader.class.getResourceAsStream(resource))) {
      return new String(in.readAllBytes(), UTF_8).replace("\r", "").split("\n", 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns whether this JVM has the class. */
  static boolean load(String name) {
    LOADING.lock();
    try {
      // Reflection links a class, and so verifies it.
      var unused =
          Class.forName(name, false, ClassPreloader.class.getClassLoader()).getConstructors();
      return true;
    } catch (ClassNotFoundException | LinkageError ofAnotherVersion) {
      return false;
    } finally {
      LOADING.unlock();
    }
  }

  /** Does something while no class of a list is half loaded. */
  static void betweenClasses(Runnable action) {
    LOADING.lock();
    try {
      action.run();
    } finally {
      LOADING.unlock();
    }
  }
}
