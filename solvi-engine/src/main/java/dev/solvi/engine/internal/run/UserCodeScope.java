package dev.solvi.engine.internal.run;

import dev.solvi.internal.muting.StoreMuting;
import java.util.function.Supplier;

/** Runs the user's code so that it leaves nothing behind for the next run. */
public final class UserCodeScope {
  private UserCodeScope() {}

  /** Mutes the project's stores, and lets its frameworks find a build's classes and resources. */
  public static <T> T run(ClassLoader build, Supplier<T> work) {
    try {
      return inContextOf(build, () -> StoreMuting.during(true, work));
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
