package dev.solvi.spring.internal.recording;

import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.spring.internal.beans.AdviceChain;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheOperationSource;
import org.springframework.cache.interceptor.CacheableOperation;

/**
 * Lets a build re-run a {@code @Cacheable} method of the project. It remembers the calls that the
 * method made when it filled the cache, and on a hit puts them into the decision's record again.
 */
final class CachedReads implements MethodInterceptor {
  private static final int REMEMBERED = 10_000;

  @SuppressWarnings("ArrayRecordComponent")
  private record Call(
      WatchedMethod method, @Nullable Object[] arguments, CallHandler.LiveCall end) {}

  private record Key(Method method, List<@Nullable Object> arguments) {}

  private record Filling(@Nullable Object value, List<Call> calls) {}

  private final CacheOperationSource operations;

  /** The least recently used go first. Guarded by itself. */
  private final Map<Key, Filling> fillings = new LinkedHashMap<>(16, 0.75f, true);

  private CachedReads(CacheOperationSource operations) {
    this.operations = operations;
  }

  /** A cache outside the start of the bean's own decisions still hides reads from its callers. */
  static void addTo(Advised proxy) {
    int place = AdviceChain.indexOf(proxy, each -> each.getAdvice() instanceof CacheInterceptor);
    CacheOperationSource operations =
        place < 0
            ? null
            : ((CacheInterceptor) proxy.getAdvisors()[place].getAdvice()).getCacheOperationSource();
    if (operations != null) {
      proxy.addAdvisor(
          place, AdviceChain.beside(proxy.getAdvisors()[place], new CachedReads(operations)));
    }
  }

  @Override
  @SuppressWarnings("try")
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    if (!isCacheable(call)) {
      return call.proceed();
    }
    var key = new Key(call.getMethod(), Arrays.asList(call.getArguments().clone()));
    var listener = new Listener(CurrentCalls.handler());
    Object result;
    try (CurrentCalls.Scope listening = CurrentCalls.enter(listener)) {
      result = call.proceed();
    }
    Object value = result instanceof Optional<?> optional ? optional.orElse(null) : result;
    if (!listener.calls.isEmpty()) {
      remember(key, new Filling(value, List.copyOf(listener.calls)));
    } else if (listener.decision != null) {
      repeat(key, value);
    }
    return result;
  }

  private boolean isCacheable(MethodInvocation call) {
    Object target = call.getThis();
    var found =
        operations.getCacheOperations(call.getMethod(), target == null ? null : target.getClass());
    return found != null && found.stream().anyMatch(CacheableOperation.class::isInstance);
  }

  private void remember(Key key, Filling filling) {
    synchronized (fillings) {
      fillings.put(key, filling);
      if (fillings.size() > REMEMBERED) {
        fillings.remove(fillings.keySet().iterator().next());
      }
    }
  }

  /** Another process may have filled a shared cache since, from reads that are not known here. */
  private void repeat(Key key, @Nullable Object value) {
    Filling filling;
    synchronized (fillings) {
      filling = fillings.get(key);
    }
    if (filling == null || !Objects.deepEquals(filling.value(), value)) {
      return;
    }
    for (Call call : filling.calls()) {
      try {
        CurrentCalls.call(call.method(), call.arguments(), call.end());
      } catch (Throwable ignored) {
        // It threw then too, and the method dealt with that.
      }
    }
  }

  /** Notes each call on its way to the decision, if there is one. */
  private static final class Listener implements CallHandler {
    final @Nullable CallHandler decision;
    final List<Call> calls = Collections.synchronizedList(new ArrayList<>());

    Listener(@Nullable CallHandler decision) {
      this.decision = decision;
    }

    @Override
    public @Nullable Object handle(
        WatchedMethod method, @Nullable Object[] arguments, LiveCall live) throws Throwable {
      try {
        Object result =
            decision == null ? live.proceed() : decision.handle(method, arguments, live);
        calls.add(new Call(method, arguments, () -> result));
        return result;
      } catch (Exception thrown) {
        calls.add(
            new Call(
                method,
                arguments,
                () -> {
                  throw thrown;
                }));
        throw thrown;
      }
    }

    @Override
    public @Nullable CallHandler outer() {
      return decision;
    }

    @Override
    public Runnable taskHandedOver() {
      return decision == null ? () -> {} : decision.taskHandedOver();
    }
  }
}
