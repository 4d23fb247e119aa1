package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.ReceiverSource.Surroundings;
import dev.solvi.spring.internal.beans.AdviceChain;
import dev.solvi.spring.internal.beans.BeanFields;
import dev.solvi.spring.internal.beans.CollaboratorBeans;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.WatchedEntityManager;
import dev.solvi.spring.internal.clients.ClientWatching;
import java.lang.reflect.AnnotatedElement;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.PropertyValues;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.util.ReflectionUtils;

/** Does to a build's beans what production does to its own, with stand-ins for the real thing. */
final class BuildPostProcessor implements InstantiationAwareBeanPostProcessor {
  private final ProjectPackages project;
  private final CollaboratorBeans collaborators;
  private final ClientWatching clients;
  private final Substitutes substitutes;
  private final Surroundings surroundings;
  private final BeanFields fields;
  private final BuildEvents events;

  /** Null unless the application has {@code @EnableAsync}. */
  private final @Nullable Advisor async;

  BuildPostProcessor(
      ProjectPackages project,
      CollaboratorBeans collaborators,
      ClientWatching clients,
      Substitutes substitutes,
      Surroundings surroundings,
      BuildEvents events,
      boolean async) {
    this.events = events;
    this.project = project;
    this.collaborators = collaborators;
    this.clients = clients;
    this.substitutes = substitutes;
    this.surroundings = surroundings;
    this.fields = new BeanFields(project, clients, this::inField);
    this.async = async ? DirectExecutors.asyncAdvisor(surroundings.executor()) : null;
  }

  @Override
  public PropertyValues postProcessProperties(PropertyValues values, Object bean, String name) {
    if (project.has(bean.getClass())) {
      ReflectionUtils.doWithFields(
          bean.getClass(),
          field -> field.set(bean, WatchedEntityManager.standIn(surroundings)),
          field -> takesAnEntityManager(field) && field.trySetAccessible());
      ReflectionUtils.doWithMethods(
          bean.getClass(),
          setter ->
              ReflectionUtils.invokeMethod(
                  setter, bean, WatchedEntityManager.standIn(surroundings)),
          setter -> takesAnEntityManager(setter) && setter.trySetAccessible());
    }
    return values;
  }

  private static boolean takesAnEntityManager(AnnotatedElement member) {
    return Stream.of(member.getAnnotations())
        .anyMatch(each -> each.annotationType().getSimpleName().equals("PersistenceContext"));
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    Object target = AdviceChain.targetOf(bean);
    if (bean instanceof FactoryBean) {
      return bean;
    } else if (ClientWatching.isClient(bean.getClass())) {
      return clients.watch(name, bean);
    } else if (bean instanceof Clock clock
        && collaborators
            .declaredType(name)
            .filter(type -> type.isInstance(surroundings.clock()))
            .isPresent()) {
      // The default zone is this host's, where the record has production's.
      return clock.getZone().equals(ZoneId.systemDefault())
          ? surroundings.clock()
          : surroundings.clock().withZone(clock.getZone());
    }
    Optional<Collaborator> collaborator = collaborators.byInstance(name, bean);
    if (collaborator.isPresent() && !substitutes.isStandIn(name)) {
      return substitutes.standIn(collaborator.get());
    } else if (!project.has(target.getClass())) {
      return bean;
    }
    fields.watch(name, target);
    if (async == null || !AopUtils.canApply(async, target.getClass())) {
      return bean;
    }
    Advised proxy = AdviceChain.of(bean);
    proxy.addAdvisor(0, async);
    return proxy;
  }

  private Object inField(Class<?> type, Object value) {
    if (type == ApplicationEventPublisher.class) {
      return events;
    }
    return Executor.class.isAssignableFrom(type) && Proxies.obstacle(type).isEmpty()
        ? DirectExecutors.of(type, surroundings)
        : value;
  }
}
