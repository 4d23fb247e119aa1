package dev.solvi.internal.calls;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Stands in front of an executor, and takes the running decision along with each task. */
record CarryingExecutor(Object real) implements InvocationHandler {
  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given)
      throws Throwable {
    if (method.getName().equals("equals")
        && given != null
        && given.length == 1
        && given[0] == proxy) {
      return true;
    }
    // A scheduled task outlives its decision, and may run many times. One to remove is not run.
    CallHandler handler =
        method.getName().startsWith("schedule") || method.getName().equals("remove")
            ? null
            : CurrentCalls.handler();
    Object[] arguments = given == null ? new Object[0] : given.clone();
    var ends = new ArrayList<Runnable>(1);
    for (int i = 0; handler != null && i < arguments.length; i++) {
      arguments[i] = carried(arguments[i], method.getParameterTypes()[i], handler, ends);
    }
    try {
      method.trySetAccessible();
      return method.invoke(real, arguments);
    } catch (InvocationTargetException rejected) {
      ends.forEach(Runnable::run);
      throw rejected.getTargetException();
    }
  }

  @SuppressWarnings("try")
  private static @Nullable Object carried(
      @Nullable Object task, Class<?> type, CallHandler handler, List<Runnable> ends) {
    if (type == Collection.class && task instanceof Collection<?> tasks) {
      return tasks.stream().map(each -> carried(each, Callable.class, handler, ends)).toList();
    } else if (task == null || (type != Runnable.class && type != Callable.class)) {
      return task;
    } else if (task instanceof Comparable) {
      return task; // a priority queue would refuse any other class
    }
    Runnable end = handler.taskHandedOver();
    ends.add(end);
    if (type == Runnable.class) {
      return CurrentCalls.carried((Runnable) task, handler, end);
    }
    return (Callable<@Nullable Object>)
        () -> {
          try (CurrentCalls.Scope carried = CurrentCalls.enter(handler)) {
            return ((Callable<?>) task).call();
          } finally {
            end.run();
          }
        };
  }
}
