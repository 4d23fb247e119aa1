package dev.solvi.internal.calls;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Lets a recorder see what a future brings before the application can change it. */
final class LaterResults {
  private LaterResults() {}

  /**
   * Returns the future for the application. A future serves its latest stage first, so one that is
   * still open gets a twin, which ends as it does and the other way round.
   */
  @SuppressWarnings({"unchecked", "FutureReturnValueIgnored"})
  static Object seenFirstBy(
      BiConsumer<@Nullable Object, @Nullable Throwable> recorder, CompletionStage<?> stage) {
    if (stage.getClass() != CompletableFuture.class || stage.toCompletableFuture().isDone()) {
      stage.whenComplete((value, thrown) -> recorder.accept(value, unwrapped(thrown)));
      return stage;
    }
    var real = (CompletableFuture<@Nullable Object>) stage;
    var twin = new CompletableFuture<@Nullable Object>();
    twin.whenComplete((value, thrown) -> end(real, value, thrown));
    real.whenComplete(
        (value, thrown) -> {
          try {
            recorder.accept(value, unwrapped(thrown));
          } finally {
            end(twin, value, thrown);
          }
        });
    return twin;
  }

  private static void end(
      CompletableFuture<@Nullable Object> future,
      @Nullable Object value,
      @Nullable Throwable thrown) {
    if (thrown == null) {
      future.complete(value);
    } else {
      future.completeExceptionally(thrown);
    }
  }

  private static @Nullable Throwable unwrapped(@Nullable Throwable thrown) {
    return thrown instanceof CompletionException
        ? requireNonNullElse(thrown.getCause(), thrown)
        : thrown;
  }
}
