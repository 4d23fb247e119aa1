package dev.solvi.spring.internal.clients;

import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.CurrentCalls;
import org.reactivestreams.Subscription;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Operators;
import reactor.util.context.Context;

/**
 * What follows a reply runs on the client's threads. It stays in the decision, for its next call.
 */
final class ReactorScopes {
  private ReactorScopes() {}

  static <T> Mono<T> within(CallHandler decision, Mono<T> source) {
    return Mono.from(
        Operators.<T, T>lift((scanned, next) -> new Within<>(decision, next)).apply(source.hide()));
  }

  static <T> Flux<T> within(CallHandler decision, Flux<T> source) {
    return Flux.from(
        Operators.<T, T>lift((scanned, next) -> new Within<>(decision, next)).apply(source.hide()));
  }

  private record Within<T>(CallHandler decision, CoreSubscriber<? super T> next)
      implements CoreSubscriber<T> {
    @Override
    public Context currentContext() {
      return next.currentContext();
    }

    @Override
    public void onSubscribe(Subscription subscription) {
      next.onSubscribe(subscription);
    }

    @Override
    public void onNext(T value) {
      signal(() -> next.onNext(value));
    }

    @Override
    public void onError(Throwable failure) {
      signal(() -> next.onError(failure));
    }

    @Override
    public void onComplete() {
      signal(next::onComplete);
    }

    @SuppressWarnings("try")
    private void signal(Runnable signal) {
      try (CurrentCalls.Scope ours = CurrentCalls.enter(decision)) {
        signal.run();
      }
    }
  }
}
