package dev.solvi.spring.internal.recording;

import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.spring.internal.beans.AdviceChain;
import java.util.concurrent.CompletableFuture;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.interceptor.AsyncExecutionInterceptor;

/**
 * Takes the running decision into an {@code @Async} method. It travels on the invocation, between
 * advice on both sides of Spring's, and so works with any executor.
 */
final class AsyncCarrying {
  private static final String KEY = AsyncCarrying.class.getName();

  private AsyncCarrying() {}

  static void addTo(Advised proxy) {
    int place =
        AdviceChain.indexOf(proxy, each -> each.getAdvice() instanceof AsyncExecutionInterceptor);
    if (place >= 0) {
      Advisor async = proxy.getAdvisors()[place];
      proxy.addAdvisor(
          place + 1, AdviceChain.beside(async, (MethodInterceptor) AsyncCarrying::arrive));
      proxy.addAdvisor(place, AdviceChain.beside(async, (MethodInterceptor) AsyncCarrying::leave));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private static @Nullable Object leave(MethodInvocation call) throws Throwable {
    CallHandler decision = CurrentCalls.handler();
    if (decision == null) {
      return call.proceed();
    }
    var task = new HandedOverTask(decision);
    ((ProxyMethodInvocation) call).setUserAttribute(KEY, task);
    try {
      Object result = call.proceed();
      if (result instanceof CompletableFuture<?> future) {
        future.whenComplete((value, thrown) -> task.abandon());
      }
      return result;
    } catch (Throwable rejected) {
      task.abandon();
      throw rejected;
    }
  }

  private static @Nullable Object arrive(MethodInvocation call) throws Throwable {
    return ((ProxyMethodInvocation) call).getUserAttribute(KEY) instanceof HandedOverTask task
        ? task.run(call::proceed)
        : call.proceed();
  }
}
