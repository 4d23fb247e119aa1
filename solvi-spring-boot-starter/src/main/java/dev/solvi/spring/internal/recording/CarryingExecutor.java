package dev.solvi.spring.internal.recording;

import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.CurrentCalls;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;

/** Stands before an executor, and takes the running decision along with each task. */
record CarryingExecutor(Object real) implements InvocationHandler {

  /** Returns the executor itself if no proxy can be of the type. */
  static Object around(Class<?> type, Object real) {
    return Proxies.obstacle(type).isPresent() ? real : Proxies.of(type, new CarryingExecutor(real));
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given)
      throws Throwable {
    @Nullable Object[] arguments = given == null ? new Object[0] : given;
    String name = method.getName();
    CallHandler decision = CurrentCalls.handler();
    if (name.equals("equals") && arguments.length == 1 && arguments[0] == proxy) {
      return true;
    } else if (decision == null || arguments.length == 0 || !takesTasks(name)) {
      return AopUtils.invokeJoinpointUsingReflection(real, method, arguments);
    }
    var tasks = new ArrayList<HandedOverTask>();
    arguments[0] = carried(method.getParameterTypes()[0], arguments[0], decision, tasks);
    boolean started = false;
    try {
      Object result = AopUtils.invokeJoinpointUsingReflection(real, method, arguments);
      if (result instanceof CompletableFuture<?> future) {
        future.whenComplete((value, thrown) -> tasks.forEach(HandedOverTask::abandon));
      }
      started = !name.startsWith("invoke"); // those two return only when their tasks are over
      return result;
    } finally {
      if (!started) {
        tasks.forEach(HandedOverTask::abandon);
      }
    }
  }

  private static boolean takesTasks(String name) {
    return name.equals("execute") || name.startsWith("submit") || name.startsWith("invoke");
  }

  /** A priority queue orders tasks by their class, so such a task is left as it is. */
  private static @Nullable Object carried(
      Class<?> type, @Nullable Object task, CallHandler decision, List<HandedOverTask> tasks) {
    if (task instanceof Collection<?> many) {
      return many.stream().map(each -> carried(Callable.class, each, decision, tasks)).toList();
    } else if (task == null
        || task instanceof Comparable
        || (type != Runnable.class && type != Callable.class)) {
      return task;
    }
    var handed = new HandedOverTask(decision);
    tasks.add(handed);
    if (type == Callable.class) {
      return (Callable<?>) () -> handed.run(((Callable<?>) task)::call);
    }
    return (Runnable)
        () ->
            handed.run(
                () -> {
                  ((Runnable) task).run();
                  return task;
                });
  }
}
