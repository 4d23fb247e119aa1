package dev.solvi.spring.internal.beans;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.classreading.SimpleMetadataReaderFactory;

/** The classes under some root packages, as their files describe them. None is loaded for this. */
final class ProjectIndex {
  private final Map<String, AnnotationMetadata> classes = new TreeMap<>();
  private final Map<String, Set<String>> children = new HashMap<>();

  ProjectIndex(Collection<String> roots, ClassLoader files) {
    var resolver = new PathMatchingResourcePatternResolver(files);
    var readers = new SimpleMetadataReaderFactory(files);
    try {
      for (String root : roots) {
        String pattern = "classpath*:" + root.replace('.', '/') + "/**/*.class";
        for (Resource file : resolver.getResources(pattern)) {
          AnnotationMetadata type = readers.getMetadataReader(file).getAnnotationMetadata();
          classes.putIfAbsent(type.getClassName(), type);
          parentsOf(type)
              .forEach(
                  parent ->
                      children
                          .computeIfAbsent(parent, unused -> new TreeSet<>())
                          .add(type.getClassName()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Stream<String> parentsOf(AnnotationMetadata type) {
    return Stream.concat(
        Stream.ofNullable(type.getSuperClassName()), Stream.of(type.getInterfaceNames()));
  }

  boolean has(Class<?> type) {
    return classes.containsKey(type.getName());
  }

  /** Returns the names of the classes that pass a test, in order. */
  List<String> where(Predicate<AnnotationMetadata> test) {
    return classes.values().stream().filter(test).map(AnnotationMetadata::getClassName).toList();
  }

  /** Returns the names of the classes, other than interfaces, that extend or implement a type. */
  Set<String> implementationsOf(String type) {
    var found = new TreeSet<String>();
    for (String child : children.getOrDefault(type, Set.of())) {
      if (!requireNonNull(classes.get(child)).isInterface()) {
        found.add(child);
      }
      found.addAll(implementationsOf(child));
    }
    return found;
  }
}
