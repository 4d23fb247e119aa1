package dev.solvi.spring.internal.rerun;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.event.SimpleApplicationEventMulticaster;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.ResolvableType;

/** A context that creates no bean before it is asked for, and starts none. */
final class QuietContext extends GenericApplicationContext {
  private final SimpleApplicationEventMulticaster listeners =
      new SimpleApplicationEventMulticaster();
  private Consumer<Object> events = event -> {};

  QuietContext(StandInBeanFactory beans) {
    super(beans);
  }

  /** Hands on each event that is published here. */
  void publishBy(Consumer<Object> events) {
    this.events = events;
  }

  /** Takes an event to the listeners that have been added. */
  void deliver(Object event) {
    listeners.multicastEvent(
        event instanceof ApplicationEvent own ? own : new PayloadApplicationEvent<>(this, event));
  }

  /** Adds a listener. Spring adds each bean that is one to another list, which gets no event. */
  void listenWith(ApplicationListener<?> listener) {
    listeners.addApplicationListener(listener);
  }

  @Override
  protected void registerListeners() {}

  @Override
  protected void finishBeanFactoryInitialization(ConfigurableListableBeanFactory beans) {
    beans.freezeConfiguration();
  }

  @Override
  protected void finishRefresh() {}

  @Override
  protected void publishEvent(Object event, @Nullable ResolvableType type) {
    events.accept(event);
  }
}
