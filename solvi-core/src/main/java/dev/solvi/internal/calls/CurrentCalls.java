package dev.solvi.internal.calls;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the handler of the decision that a thread is working for. */
public final class CurrentCalls {
  /** Ends a stretch in which a thread's calls went to another handler. */
  public interface Scope extends AutoCloseable {
    @Override
    void close();
  }

  /** What a collaborator calls in turn is its own business. */
  private record Inside(CallHandler decision) implements CallHandler {
    @Override
    public @Nullable Object handle(
        WatchedMethod method, @Nullable Object[] arguments, LiveCall live) throws Throwable {
      return live.proceed();
    }
  }

  private static final ThreadLocal<@Nullable CallHandler> ON_THIS_THREAD = new ThreadLocal<>();
  private static volatile Supplier<@Nullable CallHandler> inABuild = () -> null;

  private static final ThreadLocal<@Nullable Consumer<Collaborator>> NOTICING = new ThreadLocal<>();

  private static final ThreadLocal<Boolean> DESCRIBING = ThreadLocal.withInitial(() -> false);

  private CurrentCalls() {}

  /** Runs the getters of a decision's outcome, for which no association is to be loaded. */
  public static <T> T describing(Supplier<T> description) {
    boolean before = DESCRIBING.get();
    DESCRIBING.set(true);
    try {
      return description.get();
    } finally {
      DESCRIBING.set(before);
    }
  }

  public static boolean isDescribing() {
    return DESCRIBING.get();
  }

  /** Runs a fixture, and reports each collaborator that it starts to watch. */
  public static <T> T noticing(Consumer<Collaborator> observer, Supplier<T> fixture) {
    Consumer<Collaborator> before = NOTICING.get();
    NOTICING.set(observer);
    try {
      return fixture.get();
    } finally {
      NOTICING.set(before);
    }
  }

  static void nowWatching(Collaborator collaborator) {
    Consumer<Collaborator> observer = NOTICING.get();
    if (observer != null) {
      observer.accept(collaborator);
    }
  }

  /** Lets a build supply the handler for each thread that no recorder has claimed. */
  public static void answerInABuildBy(Supplier<@Nullable CallHandler> handlers) {
    inABuild = handlers;
  }

  /** Returns null outside a decision, and inside a call that is already being handled. */
  public static @Nullable CallHandler handler() {
    CallHandler own = ON_THIS_THREAD.get();
    return own == null ? inABuild.get() : own instanceof Inside ? null : own;
  }

  /** Whether a call on this thread may concern a decision. It is cheap to ask. */
  public static boolean mayBeListening() {
    return ON_THIS_THREAD.get() != null || inABuild.get() != null || StrayCalls.mayOccur();
  }

  /** Whether this thread is in a collaborator that a decision has called. */
  public static boolean isInsideACollaborator() {
    return ON_THIS_THREAD.get() instanceof Inside;
  }

  /** Tells the decision, also from inside a collaborator, of code that a build will not run. */
  public static void ranUnseen(List<UnseenCode> code) {
    CallHandler own = ON_THIS_THREAD.get();
    if (own != null) {
      code.forEach((own instanceof Inside inside ? inside.decision : own)::ranUnseen);
    }
  }

  /** Sends this thread's calls to a handler, until the scope is closed. */
  public static Scope enter(CallHandler handler) {
    CallHandler before = ON_THIS_THREAD.get();
    ON_THIS_THREAD.set(handler);
    return () -> ON_THIS_THREAD.set(before);
  }

  /** Makes a call to a collaborator, as a part of the running decision if there is one. */
  @SuppressWarnings("try")
  public static @Nullable Object call(
      WatchedMethod method, @Nullable Object[] arguments, CallHandler.LiveCall live)
      throws Throwable {
    if (method.wrapsATask()) {
      return live.proceed();
    }
    CallHandler own = handler();
    CallHandler handler =
        own == null && ON_THIS_THREAD.get() == null ? StrayCalls.ownerOf(arguments) : own;
    if (handler == null) {
      ranUnseen(method.unseen());
      return live.proceed();
    }
    Runnable ended = own == null ? handler.taskHandedOver() : () -> {};
    try (Scope inside = enter(new Inside(handler))) {
      ranUnseen(method.unseen());
      return handler.handle(method, arguments, live);
    } finally {
      ended.run();
    }
  }

  /**
   * Whether this is one of the JDK's own threads, on which {@link #joining} may find a decision.
   */
  public static boolean isOnAWorker() {
    return StrayCalls.isOnAWorker();
  }

  /** Has a thread that knows of no decision work for the one that holds any of these objects. */
  public static Scope joining(@Nullable Object[] arguments) {
    return joined(ON_THIS_THREAD.get() == null ? StrayCalls.ownerOf(arguments) : null);
  }

  /**
   * Does the same by the texts of some ids. Only for a read, since equal ids may be a stranger's.
   */
  public static Scope joiningByIds(Set<String> ids) {
    return joined(ON_THIS_THREAD.get() == null ? StrayCalls.ownerOfIds(ids) : null);
  }

  private static Scope joined(@Nullable CallHandler owner) {
    if (owner == null) {
      return () -> {};
    }
    Runnable ended = owner.taskHandedOver();
    Scope entered = enter(owner);
    return () -> {
      entered.close();
      ended.run();
    };
  }

  /** Returns a task whose calls belong to the decision that is running now, on any thread. */
  public static Runnable carried(Runnable task) {
    CallHandler handler = handler();
    return handler == null ? task : carried(task, handler, handler.taskHandedOver());
  }

  @SuppressWarnings("try")
  static Runnable carried(Runnable task, CallHandler handler, Runnable ended) {
    return () -> {
      try (Scope carried = enter(handler)) {
        task.run();
      } finally {
        ended.run();
      }
    };
  }
}
