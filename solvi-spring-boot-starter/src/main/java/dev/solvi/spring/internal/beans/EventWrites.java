package dev.solvi.spring.internal.beans;

import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.WatchedMethod;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Makes an event a write of the running decision. Its listeners run after that call, not in it. */
public final class EventWrites {
  private static final WatchedMethod PUBLISH =
      new Collaborator(CollaboratorBeans.EVENTS, ApplicationEventPublisher.class)
          .method(
              ClassUtils.getMethod(ApplicationEventPublisher.class, "publishEvent", Object.class));

  private EventWrites() {}

  /** Whatever is done as a part of the write is not watched. */
  public static void write(Object event, Runnable within) {
    try {
      CurrentCalls.call(
          PUBLISH,
          new Object[] {event},
          () -> {
            within.run();
            return null;
          });
    } catch (Throwable e) {
      ReflectionUtils.rethrowRuntimeException(e);
    }
  }

  /** Returns the object that was published, which Spring wraps unless it is an event itself. */
  public static Object payloadOf(Object event) {
    return event instanceof PayloadApplicationEvent<?> wrapper ? wrapper.getPayload() : event;
  }
}
