package dev.solvi.internal.calls;

import java.lang.reflect.Method;
import java.net.URL;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Builds receivers as a framework would, for a build that has no {@code instance} for them. A jar
 * on the project's class path lists one in {@code META-INF/services}. There is an instance for each
 * copy of the project's classes.
 */
public interface ReceiverSource {
  /** What a build gives in the place of the outside world. */
  interface Surroundings {
    /** Returns the loader of this copy of the project, with its resources. */
    ClassLoader loader();

    /** Whether a class is the module's own, or that of a module beside it. */
    boolean isOfTheProject(Class<?> type);

    /** Returns the clock that shows each decision's time. Ask only if some code takes one. */
    Clock clock();

    /** Returns the full names of the types that the user calls collaborators. */
    Set<String> watchedTypes();

    /** Returns an object that answers from the running decision's record or case. */
    <T> T standIn(String name, Class<T> type);

    /** Whether a file is among the classes and resources of the module's tests. */
    default boolean isOfTheTests(URL file) {
      return file.getPath().contains("/test-classes/");
    }

    /** Returns the profiles that production had; none for a case, or if it had none. */
    default List<String> profiles() {
      return List.of();
    }

    /** Returns, by name, the project's types that production watched and {@link #build} did not. */
    default Map<String, String> recordedCollaborators() {
      return Map.of();
    }

    /** Returns what runs a task at once, for a decision that had it run on another thread. */
    default Executor executor() {
      return Runnable::run;
    }

    /** Whether the record of the running decision has a scope of {@link UnseenCode}. */
    default boolean ranUnseen(String scope) {
      return false;
    }

    /** Stops the running decision, whatever its code catches, and returns what to throw. */
    default RuntimeException stop(String why) {
      return new IllegalStateException(why);
    }
  }

  /**
   * Returns an object of the type that reaches no database and no network; null if the type is not
   * this framework's to build.
   *
   * @throws IllegalStateException whose message says what to do, if it cannot be built
   */
  @Nullable Object build(Class<?> type, Surroundings surroundings);

  /** Returns the code that a scope has today; null if its kind is not this framework's. */
  default @Nullable UnseenCode unseenCode(String scope, Surroundings surroundings) {
    return null;
  }

  /** Returns the methods that the project's configuration has recorded, as {@code Class#method}. */
  default List<String> recordedMethods(Surroundings surroundings) {
    return List.of();
  }

  /** Returns null unless this has built the receiver. */
  default @Nullable DeclaredTransaction transactionAround(Object receiver, Method method) {
    return null;
  }

  /** Returns the profiles that the project's configuration has settings for. */
  default List<String> profiles(Surroundings surroundings) {
    return List.of();
  }
}
