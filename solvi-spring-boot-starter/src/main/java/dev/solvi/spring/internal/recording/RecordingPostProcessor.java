package dev.solvi.spring.internal.recording;

import static java.util.Objects.requireNonNull;

import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.DeclaredTransaction;
import dev.solvi.internal.calls.ProfileTag;
import dev.solvi.internal.calls.ZoneTag;
import dev.solvi.spring.internal.beans.AdviceChain;
import dev.solvi.spring.internal.beans.BeanFields;
import dev.solvi.spring.internal.beans.CollaboratorBeans;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.RecordedName;
import dev.solvi.spring.internal.beans.SolviProperties;
import dev.solvi.spring.internal.beans.SpringCode;
import dev.solvi.spring.internal.beans.Synchronizations;
import dev.solvi.spring.internal.beans.WatchedEntityManager;
import dev.solvi.spring.internal.clients.ClientWatching;
import dev.solvi.store.Recorder;
import java.lang.reflect.Method;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.aopalliance.aop.Advice;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.scope.ScopedObject;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.SmartInstantiationAwareBeanPostProcessor;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.core.env.Environment;
import org.springframework.util.function.SingletonSupplier;

/**
 * Adds the advice that records decisions and watches collaborators. It has no order, so it runs
 * after Spring's own, and joins the proxies that those have made.
 */
final class RecordingPostProcessor
    implements SmartInstantiationAwareBeanPostProcessor, SmartInitializingSingleton {

  private final ConfigurableListableBeanFactory beans;
  private final List<RecordedName> recorded;
  private final ProjectPackages project;
  private final CollaboratorBeans collaborators;
  private final ClientWatching clients;
  private final BeanFields fields;
  private final SpringCode code;
  private final Synchronizations later;
  private final PublishedEvents events;
  private final Supplier<Recorder> recorder;
  private final Supplier<Clock> clock;
  private final Set<Advice> watchedTransactions = ConcurrentHashMap.newKeySet();

  /** The beans in a cycle, which got their advice before they were initialised. */
  private final Map<String, Object> advisedEarly = new ConcurrentHashMap<>();

  RecordingPostProcessor(
      ConfigurableListableBeanFactory beans,
      Environment environment,
      SolviProperties properties,
      Supplier<Recorder> recorder) {
    this.beans = beans;
    this.recorded =
        properties.record().stream()
            .distinct()
            .map(entry -> RecordedName.parse(entry, beans.getBeanClassLoader()))
            .toList();
    this.project =
        new ProjectPackages(beans, recorded.stream().<Class<?>>map(RecordedName::owner).toList());
    this.collaborators = new CollaboratorBeans(beans, project, properties.watch());
    this.code = new SpringCode(project.roots(), requireNonNull(beans.getBeanClassLoader()));
    this.later = new Synchronizations(project, beans, code);
    this.events = new PublishedEvents(beans, project, code);
    this.clients =
        ClientWatching.inProduction(
            environment, type -> project.has(type) ? List.of(code.ofClass(type)) : List.of());
    this.fields = new BeanFields(project, clients, this::inField);

    this.clock =
        SingletonSupplier.of(
            () -> beans.getBeanProvider(Clock.class).getIfUnique(Clock::systemDefaultZone));
    this.recorder =
        SingletonSupplier.of(
            () ->
                recorder
                    .get()
                    .tagged(ProfileTag.of(environment.getActiveProfiles()))
                    .tagged(ZoneTag.of(clock.get())));
  }

  @Override
  public void afterSingletonsInstantiated() {
    new RecordingCheck(beans, project, collaborators, recorded).run();
    events.listen();
    // A fault in either must stop the start, and not the first request.
    requireNonNull(recorder.get());
    requireNonNull(clock.get());
  }

  @Override
  public Object getEarlyBeanReference(Object bean, String name) {
    Object advised = advised(name, bean);
    advisedEarly.put(name, advised);
    return advised;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    Object target = AdviceChain.targetOf(bean);
    if (bean instanceof FactoryBean) {
      return bean;
    } else if (ClientWatching.isClient(bean.getClass())) {
      return clients.watch(name, bean);
    } else if (project.has(target.getClass()) && !(bean instanceof ScopedObject)) {
      fields.watch(name, target);
    }
    return advisedEarly.remove(name) != null ? bean : advised(name, bean);
  }

  private Object advised(String name, Object bean) {
    Optional<Collaborator> collaborator = collaborators.byInstance(name, bean);
    Object result = bean instanceof ScopedObject ? bean : deciding(bean);
    if (collaborator.isPresent()) {
      return CollaboratorAdvice.watch(
          result,
          new CollaboratorCode(project, code).behind(collaborator.get(), bean),
          project,
          later);
    } else if (result instanceof Advised proxy
        && !proxy.isFrozen()
        && project.has(AopUtils.getTargetClass(proxy))) {
      AsyncCarrying.addTo(proxy);
      CachedReads.addTo(proxy);
      watchTransactions(proxy);
    }
    return result;
  }

  private Object deciding(Object bean) {
    Object result = bean;
    Object target = AdviceChain.targetOf(bean);
    for (RecordedName name : recorded) {
      if (!name.owner().isInstance(target) && !name.owner().isInstance(bean)) {
        continue;
      }
      Advised proxy = interceptable(name, result);
      for (Method overload : name.overloads()) {
        Method own = AopUtils.getMostSpecificMethod(overload, target.getClass());
        DeclaredTransaction transaction =
            beans.containsBean("transactionInterceptor")
                ? AdviceChain.transactionsAround(proxy, project, beans).apply(own)
                : null;
        proxy.addAdvisor(
            AdviceChain.startOfDecision(proxy, project, beans),
            new DecisionAdvice(name, own, transaction, recorder, clock, later, code).advisor());
      }
      result = proxy;
    }
    return result;
  }

  private static Advised interceptable(RecordedName name, Object bean) {
    if (!(bean instanceof Advised) && !name.owner().isInterface()) {
      Optional<String> obstacle = Proxies.obstacle(bean.getClass());
      if (obstacle.isPresent()) {
        throw name.refusal(
            obstacle.get() + ", so it can have no proxy; name an interface of it, or its caller");
      }
    }
    Advised proxy = AdviceChain.of(bean);
    if (List.of(proxy.getClass().getMethods()).stream()
            .noneMatch(method -> method.getName().equals(name.methodName()))
        && AopUtils.isJdkDynamicProxy(proxy)) {
      throw name.refusal("its proxy has only the methods of its interfaces; name one of those");
    }
    return proxy;
  }

  private void watchTransactions(Advised proxy) {
    for (Advisor advisor : proxy.getAdvisors()) {
      if (AdviceChain.is(advisor, AdviceChain.TRANSACTIONS)
          && watchedTransactions.add(advisor.getAdvice())) {
        WatchedTransactionManager.inAdvice(advisor.getAdvice(), beans, later);
      }
    }
  }

  private Object inField(Class<?> type, Object value) {
    if (type == ApplicationEventPublisher.class) {
      return events.watching((ApplicationEventPublisher) value);
    } else if (Executor.class.isAssignableFrom(type) && Proxies.obstacle(type).isEmpty()) {
      return new Collaborator(Collaborator.defaultName(type), type).watching(value);
    } else if (type.getName().equals("jakarta.persistence.EntityManager")) {
      return WatchedEntityManager.around(value, code);
    } else if (type.getName().startsWith("org.springframework.transaction.")) {
      return WatchedTransactionManager.inField(value, later);
    }
    return value;
  }
}
