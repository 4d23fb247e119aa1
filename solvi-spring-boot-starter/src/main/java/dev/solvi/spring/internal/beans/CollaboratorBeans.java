package dev.solvi.spring.internal.beans;

import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.spring.internal.clients.ClientWatching;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.type.MethodMetadata;
import org.springframework.util.ClassUtils;

/**
 * Says which beans are collaborators, and under which names. It goes by a bean's definition where
 * it can, since a build does not create a collaborator.
 */
public final class CollaboratorBeans {
  /** The name of the {@code ApplicationEventPublisher}. */
  public static final String EVENTS = "events";

  public static final String REPOSITORY = "org.springframework.data.repository.Repository";
  private static final Set<String> SCOPES_OF_A_CALLER = Set.of("request", "session");

  private final ConfigurableListableBeanFactory beans;
  private final ProjectPackages project;
  private final List<Class<?>> listedTypes = new ArrayList<>();
  private final Set<String> listedNames = new HashSet<>();

  /** The entries of {@code solvi.watch} are the full names of types, or the names of beans. */
  public CollaboratorBeans(
      ConfigurableListableBeanFactory beans, ProjectPackages project, Collection<String> entries) {
    this.beans = beans;
    this.project = project;
    for (String entry : entries) {
      if (ClassUtils.isPresent(entry, beans.getBeanClassLoader())) {
        listedTypes.add(ClassUtils.resolveClassName(entry, beans.getBeanClassLoader()));
      } else {
        listedNames.add(entry);
      }
    }
    listedTypes.removeIf(ClientWatching::isClient);
  }

  public List<Class<?>> listedTypes() {
    return listedTypes;
  }

  public Set<String> listedNames() {
    return listedNames;
  }

  public static boolean isRepository(Class<?> type) {
    return type.isInterface()
        && Types.extendsNamed(type, REPOSITORY)
        && !type.getName().startsWith("org.springframework.data.");
  }

  /** Returns the collaborator that the user lists, or that holds the state of a web request. */
  public Optional<Collaborator> byDefinition(String name) {
    return declaredType(name).flatMap(type -> listed(name, type, type));
  }

  /** Also finds an object that a framework has made for one of the project's interfaces. */
  public Optional<Collaborator> byInstance(String name, Object bean) {
    Class<?> actual = AopUtils.getTargetClass(bean);
    return generatedInterface(bean)
        .map(type -> new Collaborator(nameOfGenerated(name, type), type))
        .or(() -> listed(name, declaredType(name).orElse(Object.class), actual));
  }

  /** Returns the name of a bean that a framework makes for an interface. */
  public String nameOfGenerated(String name, Class<?> type) {
    return definitionsOf(type) > 1 ? name : Collaborator.defaultName(type);
  }

  private Optional<Collaborator> listed(String name, Class<?> declared, Class<?> actual) {
    if (ScopedProxyUtils.isScopedTarget(name) || ClientWatching.isClient(actual)) {
      return Optional.empty();
    }
    for (Class<?> type : listedTypes) {
      if (type.isAssignableFrom(actual) || type.isAssignableFrom(declared)) {
        boolean exact = type.isAssignableFrom(declared) && Proxies.obstacle(declared).isEmpty();
        return Optional.of(new Collaborator(nameOfGenerated(name, type), exact ? declared : type));
      }
    }
    boolean ofTheCaller =
        project.has(declared)
            && Proxies.obstacle(declared).isEmpty()
            && SCOPES_OF_A_CALLER.contains(String.valueOf(definition(name).getScope()));
    return listedNames.contains(name) || ofTheCaller
        ? Optional.of(new Collaborator(name, declared))
        : Optional.empty();
  }

  private long definitionsOf(Class<?> type) {
    return Stream.of(beans.getBeanDefinitionNames())
        .filter(name -> !ScopedProxyUtils.isScopedTarget(name))
        .filter(name -> declaredType(name).filter(type::isAssignableFrom).isPresent())
        .count();
  }

  private Optional<Class<?>> generatedInterface(Object bean) {
    if (!Proxy.isProxyClass(bean.getClass())) {
      return Optional.empty();
    }
    List<Class<?>> interfaces = List.of(bean.getClass().getInterfaces());
    boolean ownLogic =
        project.has(AopProxyUtils.ultimateTargetClass(bean))
            || project.has(Proxy.getInvocationHandler(bean).getClass());
    return interfaces.stream()
        .filter(CollaboratorBeans::isRepository)
        .findFirst()
        .or(() -> interfaces.stream().filter(type -> !ownLogic && project.has(type)).findFirst());
  }

  /** Returns a component's class, or what a {@code @Bean} method is declared to return. */
  public Optional<Class<?>> declaredType(String name) {
    if (!beans.containsBeanDefinition(name)) {
      return Optional.empty();
    }
    BeanDefinition definition = definition(name);
    MethodMetadata method =
        definition instanceof AnnotatedBeanDefinition annotated
            ? annotated.getFactoryMethodMetadata()
            : null;
    String type = method != null ? method.getReturnTypeName() : definition.getBeanClassName();
    try {
      return type == null
          ? Optional.empty()
          : Optional.<Class<?>>of(
                  ClassUtils.getUserClass(ClassUtils.forName(type, beans.getBeanClassLoader())))
              .filter(found -> !FactoryBean.class.isAssignableFrom(found));
    } catch (ClassNotFoundException | LinkageError e) {
      return Optional.empty();
    }
  }

  /** Returns the class that declares a bean: that of its {@code @Bean} method, or its own. */
  public String declaringClass(String name) {
    BeanDefinition definition = definition(name);
    if (definition instanceof AnnotatedBeanDefinition annotated) {
      MethodMetadata method = annotated.getFactoryMethodMetadata();
      return method != null
          ? method.getDeclaringClassName()
          : annotated.getMetadata().getClassName();
    }
    return String.valueOf(definition.getBeanClassName());
  }

  /** Looks through a scoped proxy. */
  private BeanDefinition definition(String name) {
    String target = ScopedProxyUtils.getTargetBeanName(name);
    return beans.getBeanDefinition(beans.containsBeanDefinition(target) ? target : name);
  }
}
