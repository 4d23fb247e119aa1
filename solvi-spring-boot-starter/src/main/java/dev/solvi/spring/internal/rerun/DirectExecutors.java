package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.calls.ReceiverSource.Surroundings;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.core.task.TaskExecutor;
import org.springframework.core.task.support.ExecutorServiceAdapter;
import org.springframework.core.task.support.TaskExecutorAdapter;
import org.springframework.scheduling.annotation.AsyncAnnotationAdvisor;
import org.springframework.util.ReflectionUtils;

/** Runs tasks and {@code @Async} methods at once, so that a re-run is the same each time. */
final class DirectExecutors {
  private static final TaskExecutor DIRECT =
      task -> {
        try {
          task.run();
        } catch (RuntimeException ignored) {
          // It would have ended a thread of the pool, and not reached the caller.
        }
      };

  private static final List<Object> EXECUTORS =
      List.of(new TaskExecutorAdapter(DIRECT), new ExecutorServiceAdapter(DIRECT));

  private DirectExecutors() {}

  static Object of(Class<?> type, Surroundings surroundings) {
    return BuildProxies.of(
        type,
        (method, arguments) -> {
          for (Object executor : EXECUTORS) {
            Method own =
                ReflectionUtils.findMethod(
                    executor.getClass(), method.getName(), method.getParameterTypes());
            if (own != null && method.getName().matches("execute|submit.*|invoke.*")) {
              return AopUtils.invokeJoinpointUsingReflection(executor, own, arguments);
            }
          }
          if (method.getReturnType() == void.class) {
            return null; // its settings and its life cycle
          }
          throw surroundings.stop(
              "a build cannot answer %s.%s; list the bean that calls it in solvi.watch, and record again"
                  .formatted(type.getSimpleName(), method.getName()));
        });
  }

  static Advisor asyncAdvisor() {
    return new DefaultPointcutAdvisor(
        new AsyncAnnotationAdvisor().getPointcut(), (MethodInterceptor) DirectExecutors::runAsync);
  }

  private static @Nullable Object runAsync(MethodInvocation call) throws Throwable {
    CompletableFuture<@Nullable Object> result = new CompletableFuture<>();
    try {
      result.complete(call.proceed() instanceof Future<?> future ? future.get() : null);
    } catch (ExecutionException e) {
      result.completeExceptionally(new CompletionException(e.getCause()));
    } catch (Exception e) {
      result.completeExceptionally(new CompletionException(e));
    }
    return call.getMethod().getReturnType().isInstance(result) ? result : null;
  }
}
