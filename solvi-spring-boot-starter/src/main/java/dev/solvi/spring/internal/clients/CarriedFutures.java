package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.internal.calls.CurrentCalls;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Keeps what an application chains to a client's future in the decision, as it is in a re-run. */
final class CarriedFutures {
  private CarriedFutures() {}

  /** Returns a future that ends as the real one does. Call it on the decision's thread. */
  static <T> CompletableFuture<T> of(CompletableFuture<T> real, Consumer<Throwable> failed) {
    var carried = new CompletableFuture<T>();
    Runnable end =
        CurrentCalls.carried(
            () -> {
              var unused =
                  real.handle(
                      (value, failure) -> {
                        if (failure == null) {
                          return carried.complete(value);
                        }
                        failed.accept(
                            failure instanceof CompletionException
                                ? requireNonNullElse(failure.getCause(), failure)
                                : failure);
                        return carried.completeExceptionally(failure);
                      });
            });
    var unusedEnd = real.whenComplete((value, failure) -> end.run());
    var unusedCancel =
        carried.whenComplete(
            (value, failure) -> {
              if (carried.isCancelled()) {
                real.cancel(true);
              }
            });
    return carried;
  }
}
