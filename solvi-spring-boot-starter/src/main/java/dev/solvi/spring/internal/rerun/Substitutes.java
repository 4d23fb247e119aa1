package dev.solvi.spring.internal.rerun;

import static java.util.Objects.requireNonNull;

import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.ReceiverSource.Surroundings;
import dev.solvi.spring.internal.beans.CollaboratorBeans;
import dev.solvi.spring.internal.beans.ProjectPackages;
import dev.solvi.spring.internal.beans.Synchronizations;
import dev.solvi.spring.internal.clients.ClientWatching;
import java.lang.annotation.Annotation;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.BeansException;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * What a build has in the place of a bean: a stand-in for a collaborator, a harmless twin of some
 * infrastructure, or else an object that stops any decision which uses it. Nothing is faked.
 */
final class Substitutes {
  private final DefaultListableBeanFactory beans;
  private final ProjectPackages project;
  private final CollaboratorBeans collaborators;
  private final ClientWatching clients;
  private final Surroundings surroundings;
  private final Synchronizations later;
  private final Map<String, Collaborator> standIns = new HashMap<>();

  /** Takes the definitions as the application has them, with their scopes. */
  Substitutes(
      DefaultListableBeanFactory beans,
      ProjectPackages project,
      CollaboratorBeans collaborators,
      ClientWatching clients,
      Synchronizations later,
      Surroundings surroundings) {
    this.later = later;
    this.beans = beans;
    this.project = project;
    this.collaborators = collaborators;
    this.clients = clients;
    this.surroundings = surroundings;
    for (String name : beans.getBeanDefinitionNames()) {
      collaborators
          .declaredType(name)
          .filter(Substitutes::isGenerated)
          .map(type -> new Collaborator(collaborators.nameOfGenerated(name, type), type))
          .or(() -> collaborators.byDefinition(name))
          .or(() -> collaborators.declaredType(name).flatMap(type -> asRecorded(name, type)))
          .ifPresent(collaborator -> standIns.put(name, collaborator));
    }
  }

  /** Finds a bean that production watched, although this build's configuration does not say so. */
  private Optional<Collaborator> asRecorded(String bean, Class<?> declared) {
    Map<String, String> recorded = surroundings.recordedCollaborators();
    return recorded.keySet().stream()
        .filter(name -> Types.extendsNamed(declared, requireNonNull(recorded.get(name))))
        .min(Comparator.comparing(name -> !name.equals(bean)))
        .map(
            name ->
                new Collaborator(
                    name,
                    ClassUtils.resolveClassName(
                        requireNonNull(recorded.get(name)), surroundings.loader())));
  }

  /** Whether an interface shows that a framework implements it. */
  private static boolean isGenerated(Class<?> type) {
    return CollaboratorBeans.isRepository(type)
        || (type.isInterface()
            && Stream.concat(
                    Stream.of(type.getAnnotations()),
                    Stream.of(type.getMethods()).flatMap(each -> Stream.of(each.getAnnotations())))
                .map(Annotation::annotationType)
                .anyMatch(
                    each ->
                        each.getName()
                            .matches(
                                ".*\\.(FeignClient|\\w+Exchange|ibatis\\.annotations\\.\\w+)")));
  }

  /** Declares the beans that the frameworks would have, so that they are found in every way. */
  void declareGenerated(List<Class<?>> interfaces) {
    for (Class<?> type : interfaces) {
      if (isGenerated(type) && beans.getBeanNamesForType(type, true, false).length == 0) {
        String name = Collaborator.defaultName(type);
        String free = beans.containsBeanDefinition(name) ? type.getName() : name;
        beans.registerBeanDefinition(free, new RootBeanDefinition(type));
        standIns.put(free, new Collaborator(name, type));
      }
    }
  }

  boolean isStandIn(String name) {
    return standIns.containsKey(name);
  }

  /** Returns null if the bean is to be created as it is defined. */
  @Nullable Object insteadOf(String name) {
    Collaborator collaborator = standIns.get(name);
    if (collaborator != null) {
      return standIn(collaborator);
    }
    Class<?> type = collaborators.declaredType(name).orElse(null);
    if (type == null || project.has(type)) {
      return null;
    } else if (DataSource.class.isAssignableFrom(type)) {
      return Optional.ofNullable(clients.supply(name, type)).orElseGet(() -> unrecorded(type));
    }
    return HarmlessBeans.replacing(type, surroundings, later);
  }

  Object standIn(Collaborator collaborator) {
    return surroundings.standIn(collaborator.name(), collaborator.type());
  }

  /** Whether a class gets substitutes for its dependencies. A library's just fails without them. */
  boolean serves(Class<?> requester) {
    return project.has(requester);
  }

  /** A library's object may connect as it is created, so that waits until a decision uses it. */
  boolean isCreatedOnFirstUse(Class<?> type) {
    if (project.has(type)
        || Types.isPlatform(type)
        || ClientWatching.isClient(type)
        || HarmlessBeans.isPure(type)
        || Proxies.obstacle(type).isPresent()) {
      return false;
    }
    List<String> candidates = List.of(beans.getBeanNamesForType(type, true, false));
    return !candidates.isEmpty()
        && candidates.stream()
            .allMatch(
                name ->
                    !isStandIn(name)
                        && collaborators
                            .declaredType(name)
                            .filter(it -> !project.has(it))
                            .isPresent());
  }

  Object onFirstUse(Class<?> type, Supplier<Object> maker) {
    Supplier<Object> real = SingletonSupplier.of(maker);
    return BuildProxies.of(
        type,
        (method, arguments) -> {
          Object target;
          try {
            target = real.get();
          } catch (BeansException e) {
            throw surroundings.stop(BuildFailures.describe(type, e));
          }
          return AopUtils.invokeJoinpointUsingReflection(target, method, arguments);
        });
  }

  /** Stands for a bean that only production's auto-configuration has. */
  Object forMissing(Class<?> type, BeansException missing) {
    for (Class<?> listed : collaborators.listedTypes()) {
      if (listed.isAssignableFrom(type) || type.isAssignableFrom(listed)) {
        Class<?> narrower = listed.isAssignableFrom(type) ? type : listed;
        return surroundings.standIn(Collaborator.defaultName(listed), narrower);
      }
    }
    Object known = clients.supply(null, type);
    if (known == null) {
      known = HarmlessBeans.supplying(type, surroundings, later);
    }
    if (known != null) {
      return known;
    } else if (Proxies.obstacle(type).isPresent()) {
      throw missing;
    } else if (project.has(type)) {
      return type.isInterface()
          ? surroundings.standIn(Collaborator.defaultName(type), type)
          : refusing(type, BuildFailures.describe(type, missing));
    }
    return unrecorded(type);
  }

  /** Lets the decisions go on that do not use a bean which cannot be created. */
  Object forFailed(Class<?> type, BeanCreationException failure) {
    Object client = isMessageClient(type) ? clients.supply(failure.getBeanName(), type) : null;
    if (client != null) {
      return client;
    } else if (Proxies.obstacle(type).isPresent()) {
      throw failure;
    }
    return refusing(type, BuildFailures.describe(type, failure));
  }

  /** An HTTP client is not among these, since how it is set up shows in its requests. */
  private static boolean isMessageClient(Class<?> type) {
    return type.getName()
        .matches("org\\.springframework\\.(kafka|amqp|jms|mail|data\\.redis)\\..*");
  }

  private Object unrecorded(Class<?> type) {
    return refusing(
        type,
        ("the code uses a %s, which a build does not have and production did not watch; list the"
                + " bean that uses it, or %s, in solvi.watch, and record again")
            .formatted(type.getSimpleName(), type.getName()));
  }

  private Object refusing(Class<?> type, String why) {
    return BuildProxies.of(
        type,
        (method, arguments) -> {
          throw surroundings.stop(why);
        });
  }
}
