package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.calls.ReceiverSource.Surroundings;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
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
  private DirectExecutors() {}

  static Object of(Class<?> type, Surroundings surroundings) {
    TaskExecutor direct = surroundings.executor()::execute;
    List<Object> executors =
        List.of(new TaskExecutorAdapter(direct), new ExecutorServiceAdapter(direct));
    return BuildProxies.of(
        type,
        (method, arguments) -> {
          for (Object executor : executors) {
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

  static Advisor asyncAdvisor(Executor executor) {
    MethodInterceptor async =
        call -> {
          CompletableFuture<@Nullable Object> result = new CompletableFuture<>();
          executor.execute(() -> complete(result, call));
          return call.getMethod().getReturnType().isInstance(result) ? result : null;
        };
    return new DefaultPointcutAdvisor(new AsyncAnnotationAdvisor().getPointcut(), async);
  }

  private static void complete(CompletableFuture<@Nullable Object> result, MethodInvocation call) {
    try {
      result.complete(call.proceed() instanceof Future<?> future ? future.get() : null);
    } catch (Throwable e) {
      result.completeExceptionally(
          new CompletionException(e instanceof ExecutionException ? e.getCause() : e));
    }
  }
}
