package dev.solvi.engine.internal.run;

import dev.solvi.internal.muting.StoreMuting;
import java.util.function.Supplier;

/** Runs code on a copy of the project, so that it leaves nothing behind for the next run. */
public final class Isolation {
  private Isolation() {}

  /** Mutes the project's stores, and lets its frameworks find the copy's classes. */
  public static <T> T run(ClassLoader copy, Supplier<T> work) {
    try {
      return inContextOf(copy, () -> StoreMuting.during(true, work));
    } finally {
      Thread.interrupted(); // a flag that one run left set must not break the next
    }
  }

  /** Runs work with a loader as the thread's context class loader. */
  public static <T> T inContextOf(ClassLoader loader, Supplier<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
