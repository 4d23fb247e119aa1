package dev.solvi.spring.internal.beans;

import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.TransactionMarks;
import dev.solvi.internal.calls.WatchedMethod;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.NoTransactionException;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.support.AbstractTransactionStatus;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Makes the end of a transaction a call of the running decision. What a commit changes in entities
 * is then the database's doing, and a rollback is a write.
 */
public final class TransactionEnds {
  /** The calls, as a record has them. */
  public interface Calls {
    @CallEffect.Declared(CallEffect.NONE)
    void commit();

    @CallEffect.Declared(CallEffect.WRITE)
    void rollback();

    @CallEffect.Declared(CallEffect.WRITE)
    void afterwards(List<@Nullable Object> values);
  }

  public static final String NAME = "transaction";

  private static final Collaborator TRANSACTION = new Collaborator(NAME, Calls.class);
  private static final WatchedMethod COMMIT =
      TRANSACTION.method(ClassUtils.getMethod(Calls.class, "commit"));
  private static final WatchedMethod ROLLBACK =
      TRANSACTION.method(ClassUtils.getMethod(Calls.class, "rollback"));

  private static final WatchedMethod AFTERWARDS =
      TRANSACTION.method(ClassUtils.getMethod(Calls.class, "afterwards", (Class<?>[]) null));

  private TransactionEnds() {}

  static void afterwards(List<@Nullable Object> values) {
    call(AFTERWARDS, () -> {}, values);
  }

  public static void commit(TransactionStatus status, Runnable live) {
    TransactionMarks.end();
    if (isMarkedForRollback(status)) {
      call(ROLLBACK, live);
    } else if (status.isNewTransaction()) {
      call(COMMIT, live);
    } else {
      live.run();
    }
  }

  public static void rollback(Runnable live) {
    TransactionMarks.end();
    call(ROLLBACK, live);
  }

  /** Notes that a decision has marked the transaction around it, which ends only after it. */
  public static void noteRollbackOnly() {
    try {
      if (TransactionSynchronizationManager.isActualTransactionActive()
          && isMarkedForRollback(TransactionAspectSupport.currentTransactionStatus())) {
        call(ROLLBACK, () -> {});
      }
    } catch (NoTransactionException ignored) {
      // The caller began it without an annotation, so the decision could not reach it.
    }
  }

  /** A mark that the database has set after an error is not the project's doing. */
  private static boolean isMarkedForRollback(TransactionStatus status) {
    return status instanceof AbstractTransactionStatus own && own.isLocalRollbackOnly();
  }

  private static void call(WatchedMethod method, Runnable live, Object... arguments) {
    try {
      CurrentCalls.call(
          method,
          arguments,
          () -> {
            live.run();
            return null;
          });
    } catch (Throwable e) {
      ReflectionUtils.rethrowRuntimeException(e);
    }
  }
}
