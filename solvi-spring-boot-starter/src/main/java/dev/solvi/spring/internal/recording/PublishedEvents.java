package dev.solvi.spring.internal.recording;

import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.spring.internal.beans.EventWrites;
import dev.solvi.spring.internal.beans.ListenerCode;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.SpringCode;
import dev.solvi.spring.internal.beans.SpringCode.Kind;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ApplicationEventMulticaster;
import org.springframework.context.support.AbstractApplicationContext;
import org.springframework.core.PriorityOrdered;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Records the events of a decision. Their listeners are a part of it, as far as they run at once;
 * of the others, the record gets the digests. As the first listener, this also hears of events that
 * pass no watched publisher: those of an aggregate, and those that a listener returns.
 */
final class PublishedEvents implements ApplicationListener<ApplicationEvent>, PriorityOrdered {
  private static final String MULTICASTER =
      AbstractApplicationContext.APPLICATION_EVENT_MULTICASTER_BEAN_NAME;

  /** The event that a watched publisher is passing on, and has recorded. */
  private static final ThreadLocal<@Nullable Object> WRITTEN = new ThreadLocal<>();

  private final ConfigurableListableBeanFactory beans;
  private final ProjectPackages project;
  private final SpringCode code;

  private final Map<Class<?>, Boolean> fallbacks = new ConcurrentHashMap<>();

  PublishedEvents(ConfigurableListableBeanFactory beans, ProjectPackages project, SpringCode code) {
    this.beans = beans;
    this.project = project;
    this.code = code;
  }

  void listen() {
    beans.getBean(MULTICASTER, ApplicationEventMulticaster.class).addApplicationListener(this);
    code.of(Kind.DEFERRED, Object.class.getName()); // so that no request waits for the search
  }

  ApplicationEventPublisher watching(ApplicationEventPublisher real) {
    return event -> {
      if (CurrentCalls.mayBeListening()) {
        publish(event, real);
      } else {
        real.publishEvent(event);
      }
    };
  }

  private void publish(Object event, ApplicationEventPublisher real) {
    Object payload = EventWrites.payloadOf(event);
    Object before = WRITTEN.get();
    WRITTEN.set(CurrentCalls.isInsideACollaborator() ? null : payload);
    try {
      if (beans.containsBeanDefinition(MULTICASTER) || runsAFallback(payload.getClass())) {
        EventWrites.write(
            payload,
            () -> {
              note(Kind.PUBLICATION, payload);
              real.publishEvent(event);
            });
      } else {
        EventWrites.write(payload, () -> note(Kind.DEFERRED, payload));
        real.publishEvent(event);
      }
    } finally {
      WRITTEN.set(before);
    }
  }

  /** A build cannot tell whether the decision's caller had a transaction. */
  private boolean runsAFallback(Class<?> event) {
    return fallbacks.computeIfAbsent(event, this::hasAFallback)
        && !TransactionSynchronizationManager.isActualTransactionActive();
  }

  private boolean hasAFallback(Class<?> event) {
    try {
      return code.listenersOf(event).stream().anyMatch(ListenerCode::fallback);
    } catch (RuntimeException | LinkageError unreadable) {
      return false; // the record says that the listeners are not known
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void onApplicationEvent(ApplicationEvent event) {
    Object payload = EventWrites.payloadOf(event);
    if (!CurrentCalls.mayBeListening() || payload == WRITTEN.get()) {
      return;
    }
    if (CurrentCalls.handler() != null && project.has(payload.getClass())) {
      EventWrites.write(payload, () -> note(Kind.DEFERRED, payload));
    } else {
      note(Kind.LISTENERS, payload);
    }
  }

  private void note(Kind kind, Object payload) {
    CurrentCalls.ranUnseen(List.of(code.of(kind, payload.getClass().getName())));
  }

  @Override
  public boolean supportsAsyncExecution() {
    return false;
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }
}
