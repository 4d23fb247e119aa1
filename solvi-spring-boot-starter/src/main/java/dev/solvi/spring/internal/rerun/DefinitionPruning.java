package dev.solvi.spring.internal.rerun;

import dev.solvi.spring.internal.beans.CollaboratorBeans;
import dev.solvi.spring.internal.beans.ProjectPackages;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.aop.Advisor;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;

/**
 * Removes the definitions through which a library would start work of its own: the machinery of
 * {@code @EnableScheduling}, {@code @EnableJpaRepositories} and the like. What stays is created
 * only if the receiver needs it.
 */
record DefinitionPruning(
    DefaultListableBeanFactory beans, ProjectPackages project, CollaboratorBeans collaborators) {

  /** What wires beans, or can change an answer and reaches nothing outside. */
  private static final List<String> KEPT =
      Stream.of(
              "aop.aspectj.",
              "aop.framework.autoproxy.",
              "beans.factory.annotation.",
              "boot.autoconfigure.AutoConfigurationPackages",
              "boot.context.properties.",
              "context.annotation.",
              "context.support.PropertySourcesPlaceholderConfigurer",
              "resilience.",
              "retry.",
              "transaction.",
              "validation.")
          .map(name -> "org.springframework." + name)
          .toList();

  private static final Set<Class<?>> ACTIVE =
      Set.of(BeanPostProcessor.class, BeanFactoryPostProcessor.class, Advisor.class);

  void run() {
    Stream.of(beans.getBeanDefinitionNames())
        .filter(ScopedProxyUtils::isScopedTarget)
        .forEach(this::removeScopedProxy);
    Stream.of(beans.getBeanDefinitionNames())
        .filter(name -> !isKept(name))
        .toList()
        .forEach(beans::removeBeanDefinition);
    for (String name : beans.getBeanDefinitionNames()) {
      BeanDefinition definition = beans.getBeanDefinition(name);
      if (!definition.isPrototype()) {
        definition.setScope(BeanDefinition.SCOPE_SINGLETON);
      }
      String[] first = definition.getDependsOn();
      if (first != null) { // such as Flyway
        definition.setDependsOn(Stream.of(first).filter(this::isOwnClass).toArray(String[]::new));
      }
    }
    beans.clearMetadataCache();
  }

  private void removeScopedProxy(String targetName) {
    String name = ScopedProxyUtils.getOriginalBeanName(targetName);
    BeanDefinition target = beans.getBeanDefinition(targetName);
    var from = new BeanWrapperImpl(beans.getBeanDefinition(name));
    var to = new BeanWrapperImpl(target);
    Stream.of("autowireCandidate", "defaultCandidate", "primary", "fallback")
        .filter(to::isWritableProperty) // Spring 6.2 added two of them
        .forEach(mark -> to.setPropertyValue(mark, from.getPropertyValue(mark)));
    beans.removeBeanDefinition(targetName);
    beans.registerBeanDefinition(name, target);
  }

  private boolean isOwnClass(String name) {
    return collaborators.declaredType(name).filter(project::has).isPresent();
  }

  private boolean isKept(String name) {
    String declarer = collaborators.declaringClass(name);
    Class<?> type = collaborators.declaredType(name).orElse(null);
    boolean byAMethod =
        beans.getBeanDefinition(name) instanceof AnnotatedBeanDefinition annotated
            && annotated.getFactoryMethodMetadata() != null;
    if (type == null) { // a FactoryBean, which Spring may create merely to ask for its type
      return project.has(classOfFactory(name));
    } else if (type.isInterface() && !byAMethod) {
      return false;
    } else if (project.has(type) || isKeptClass(declarer) || isKeptClass(type.getName())) {
      return true;
    }
    return ACTIVE.stream().noneMatch(active -> active.isAssignableFrom(type))
        && (project.has(declarer) || !declarer.startsWith("org.springframework."));
  }

  private String classOfFactory(String name) {
    BeanDefinition definition = beans.getBeanDefinition(name);
    return definition instanceof AnnotatedBeanDefinition annotated
            && annotated.getFactoryMethodMetadata() != null
        ? annotated.getFactoryMethodMetadata().getReturnTypeName()
        : String.valueOf(definition.getBeanClassName());
  }

  private static boolean isKeptClass(String name) {
    return KEPT.stream().anyMatch(name::startsWith);
  }
}
