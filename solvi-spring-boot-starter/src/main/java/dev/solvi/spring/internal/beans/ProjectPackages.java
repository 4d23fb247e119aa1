package dev.solvi.spring.internal.beans;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.annotation.ScannedGenericBeanDefinition;
import org.springframework.util.ClassUtils;

/**
 * Tells the project's classes from a library's by their root package, such as {@code com.acme}. A
 * fat jar has no other mark, and a build must draw the line where production did.
 */
public final class ProjectPackages {
  /** Second segments under which many owners publish. */
  private static final Set<String> SHARED =
      Set.of("github", "gitlab", "springframework", "apache", "eclipse", "google", "co", "com");

  private final Set<String> roots;

  /** Takes the roots of the application, of all that it scans, and of some further classes. */
  public ProjectPackages(ConfigurableListableBeanFactory beans, Collection<Class<?>> classes) {
    Stream<String> scanned =
        Stream.of(beans.getBeanDefinitionNames())
            .map(beans::getBeanDefinition)
            .filter(ScannedGenericBeanDefinition.class::isInstance)
            .map(ProjectPackages::packageOf);
    List<String> application =
        AutoConfigurationPackages.has(beans) ? AutoConfigurationPackages.get(beans) : List.of();
    this.roots =
        Stream.of(scanned, application.stream(), classes.stream().map(Class::getPackageName))
            .flatMap(packages -> packages.map(ProjectPackages::rootOf))
            .collect(toUnmodifiableSet());
  }

  /** By its metadata, since a library may have put its factory in the place of the class. */
  private static String packageOf(BeanDefinition scanned) {
    return ClassUtils.getPackageName(
        ((ScannedGenericBeanDefinition) scanned).getMetadata().getClassName());
  }

  public static String rootOf(String packageName) {
    List<String> segments = List.of(packageName.split("\\.", -1));
    int length = segments.size() > 2 && SHARED.contains(segments.get(1)) ? 3 : 2;
    return String.join(".", segments.subList(0, Math.min(length, segments.size()))) + ".";
  }

  /** Returns the root packages in order, with commas between them. */
  public String roots() {
    return roots.stream()
        .map(root -> root.substring(0, root.length() - 1))
        .filter(root -> !root.isEmpty())
        .sorted()
        .collect(joining(","));
  }

  public boolean has(Class<?> type) {
    return !Proxy.isProxyClass(type) && has(type.getName());
  }

  public boolean has(String className) {
    return roots.stream().anyMatch(className::startsWith);
  }
}
