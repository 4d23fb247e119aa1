package dev.solvi.spring.internal.rerun;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.internal.calls.ReceiverSource.Surroundings;
import dev.solvi.spring.internal.beans.CollaboratorBeans;
import dev.solvi.spring.internal.beans.EventWrites;
import dev.solvi.spring.internal.beans.ListenerCode;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.SpringCode;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeansException;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ApplicationListenerMethodAdapter;
import org.springframework.context.event.EventListenerFactory;
import org.springframework.context.event.EventListenerMethodProcessor;
import org.springframework.core.Ordered;
import org.springframework.core.ResolvableType;
import org.springframework.util.function.SingletonSupplier;

/** Takes a decision's events to those of the project's listeners that production runs at once. */
final class BuildEvents implements ApplicationEventPublisher, EventListenerFactory, Ordered {
  private record Listener(String bean, ListenerCode code) {}

  private final QuietContext context;
  private final ProjectPackages project;
  private final Surroundings surroundings;
  private final List<Listener> listeners = new ArrayList<>();

  /** Why a listener's bean could not be created, by its name. */
  private final Map<String, String> failures = new HashMap<>();

  private final Supplier<ApplicationEventPublisher> writes;

  BuildEvents(QuietContext context, ProjectPackages project, Surroundings surroundings) {
    this.context = context;
    this.project = project;
    this.surroundings = surroundings;
    this.writes =
        SingletonSupplier.of(
            () -> surroundings.standIn(CollaboratorBeans.EVENTS, ApplicationEventPublisher.class));
  }

  /** Creates the listeners' beans, which must not happen during a decision. */
  void createListeners() {
    requireNonNull(writes.get());
    DefaultListableBeanFactory beans = context.getDefaultListableBeanFactory();
    for (String name : beans.getBeanNamesForType(ApplicationListener.class, true, false)) {
      if (beans.containsBeanDefinition(name)) {
        Class<?> own = requireNonNullElse(beans.getType(name, false), Object.class);
        ResolvableType type =
            own.isInterface()
                ? beans.getMergedBeanDefinition(name).getResolvableType()
                : ResolvableType.forClass(own);
        var code = ListenerCode.of(type.toClass(), null, type);
        if (isRun(code)
            && (project.has(type.toClass()) || type.toClass().isInterface())
            && create(name, code) instanceof ApplicationListener<?> listener) {
          context.listenWith(listener);
        }
      }
    }
    beans.registerSingleton(BuildEvents.class.getName(), this);
    var methods = new EventListenerMethodProcessor();
    methods.setApplicationContext(context);
    methods.postProcessBeanFactory(beans);
    methods.afterSingletonsInstantiated();
  }

  private static boolean isRun(ListenerCode code) {
    return !code.deferred() && !code.isOfTheLifecycle();
  }

  private @Nullable Object create(String name, ListenerCode code) {
    listeners.add(new Listener(name, code));
    try {
      return context.getBean(name);
    } catch (BeansException e) {
      failures.put(name, BuildFailures.describe(code.owner(), e));
      return null;
    }
  }

  @Override
  public boolean supportsMethod(Method method) {
    return true;
  }

  @Override
  public ApplicationListener<?> createApplicationListener(
      String name, Class<?> type, Method method) {
    ListenerCode code = ListenerCode.annotated(method);
    var adapter = new ApplicationListenerMethodAdapter(name, type, method);
    if (project.has(type) && isRun(code) && create(name, code) != null) {
      context.listenWith(adapter);
    }
    return adapter;
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  /** Takes an event from a publisher that production watches. */
  @Override
  public void publishEvent(Object event) {
    Object payload = EventWrites.payloadOf(event);
    writes.get().publishEvent(payload);
    String unwatched =
        SpringCode.scope(
            SpringCode.Kind.PUBLICATION, project.roots(), payload.getClass().getName());
    if (!surroundings.ranUnseen(unwatched)) {
      deliver(event);
    }
  }

  /** Takes one from the context itself, of which production records only the project's own. */
  void publishedByTheContext(Object event) {
    Object payload = EventWrites.payloadOf(event);
    if (project.has(payload.getClass())) {
      writes.get().publishEvent(payload);
    }
    deliver(event);
  }

  private void deliver(Object event) {
    for (Listener listener : listeners) {
      String failure = failures.get(listener.bean());
      if (failure != null && listener.code().mayTake(EventWrites.payloadOf(event).getClass())) {
        throw surroundings.stop(failure);
      }
    }
    context.deliver(event);
  }
}
