package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.calls.ReceiverSource.Surroundings;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.ResolvableType;

/** A context that creates no bean before it is asked for, starts none, and has no listeners. */
final class QuietContext extends GenericApplicationContext {
  private final Surroundings surroundings;

  QuietContext(StandInBeanFactory beans, Surroundings surroundings) {
    super(beans);
    this.surroundings = surroundings;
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
    throw surroundings.stop(
        "an event that is published through the ApplicationContext is not recorded; inject an"
            + " ApplicationEventPublisher, and record again");
  }
}
