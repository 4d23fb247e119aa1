package dev.solvi.spring.internal.rerun;

import dev.solvi.spring.internal.beans.ProjectPackages;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.context.annotation.AnnotatedBeanDefinitionReader;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.context.annotation.ConfigurationClassPostProcessor;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.classreading.CachingMetadataReaderFactory;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.core.type.filter.TypeFilter;
import org.springframework.util.ClassUtils;

/** Finds the application, and reads its bean definitions without creating a bean. */
record ProjectDefinitions(QuietContext context, ResourceLoader resources) {

  /** Looks in the class's package and upwards, as Spring Boot's tests do, and then anywhere. */
  Optional<Class<?>> applicationOf(Class<?> type) {
    TypeFilter application = new AnnotationTypeFilter(SpringBootConfiguration.class);
    for (String name = type.getPackageName();
        !name.isEmpty();
        name = ClassUtils.getPackageName(name)) {
      List<Class<?>> found = scan(name, "*.class", application);
      if (!found.isEmpty()) {
        return Optional.of(found.get(0));
      }
    }
    String root = ProjectPackages.rootOf(type.getPackageName()).replaceFirst("\\.$", "");
    return scan(root, "**/*.class", application).stream().findFirst();
  }

  /** Registers the application's components, and all that they declare and import. */
  void read(Class<?> application) {
    new AnnotatedBeanDefinitionReader(context, context.getEnvironment()).register(application);
    var parser = new ConfigurationClassPostProcessor();
    parser.setEnvironment(context.getEnvironment());
    parser.setBeanClassLoader(Objects.requireNonNull(context.getClassLoader()));
    parser.setResourceLoader(resources);
    parser.setMetadataReaderFactory(new CachingMetadataReaderFactory(resources));
    parser.processConfigBeanDefinitions(context.getDefaultListableBeanFactory());
  }

  /** Returns the interfaces under a package that a framework may implement. */
  List<Class<?>> interfacesUnder(String packageName) {
    return scan(
        packageName,
        "**/*.class",
        (reader, factory) -> {
          AnnotationMetadata type = reader.getAnnotationMetadata();
          return type.isInterface()
              && !type.isAnnotation()
              && !type.hasAnnotation("org.springframework.data.repository.NoRepositoryBean")
              && (type.getInterfaceNames().length > 0 || !type.getAnnotationTypes().isEmpty());
        });
  }

  private List<Class<?>> scan(String packageName, String files, TypeFilter filter) {
    var scanner =
        new ClassPathScanningCandidateComponentProvider(false, context.getEnvironment()) {
          @Override
          protected boolean isCandidateComponent(AnnotatedBeanDefinition definition) {
            return true;
          }
        };
    scanner.setResourceLoader(resources);
    scanner.setResourcePattern(files);
    scanner.addIncludeFilter(filter);
    Set<String> names = new TreeSet<>();
    scanner
        .findCandidateComponents(packageName)
        .forEach(each -> names.add(each.getBeanClassName()));
    return names.stream()
        .<Class<?>>map(name -> ClassUtils.resolveClassName(name, context.getClassLoader()))
        .toList();
  }
}
