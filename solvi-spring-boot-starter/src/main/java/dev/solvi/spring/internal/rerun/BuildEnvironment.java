package dev.solvi.spring.internal.rerun;

import dev.solvi.spring.internal.beans.SolviProperties;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.env.PropertiesPropertySourceLoader;
import org.springframework.boot.env.PropertySourceLoader;
import org.springframework.boot.env.RandomValuePropertySource;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ReflectionUtils;

/** Reads the build's {@code application.yml} and its kin, as Spring Boot does. */
final class BuildEnvironment {
  private BuildEnvironment() {}

  /** Without profiles, those hold that the configuration or the JVM makes active. */
  static ConfigurableEnvironment load(MainResources resources, List<String> profiles) {
    var environment = new StandardEnvironment();
    environment.setConversionService(new ApplicationConversionService());
    environment
        .getPropertySources()
        .addFirst(
            new MapPropertySource(
                "solvi",
                profiles.isEmpty()
                    ? Map.of("spring.boot.enableautoconfiguration", false)
                    : Map.of(
                        "spring.boot.enableautoconfiguration",
                        false,
                        AbstractEnvironment.ACTIVE_PROFILES_PROPERTY_NAME,
                        String.join(",", profiles))));
    RandomValuePropertySource.addToEnvironment(environment);
    ConfigurationPropertySources.attach(environment);
    // Boot 4 has moved the type of the third parameter.
    Method apply =
        Stream.of(ConfigDataEnvironmentPostProcessor.class.getMethods())
            .filter(method -> method.getName().equals("applyTo") && method.getParameterCount() == 4)
            .filter(method -> method.getParameterTypes()[3] == Collection.class)
            .findFirst()
            .orElseThrow();
    ReflectionUtils.invokeMethod(
        apply, null, environment, new DefaultResourceLoader(resources), null, List.of());
    return environment;
  }

  /** Returns the entries of {@code solvi.record}, under whichever profile they stand. */
  static Set<String> recordedUnderAnyProfile(MainResources resources) {
    var entries = new TreeSet<String>();
    var files = new PathMatchingResourcePatternResolver(resources);
    try {
      for (URL folder : Collections.list(resources.getResources(""))) {
        for (String place :
            folder.getProtocol().equals("file") ? List.of("", "config/") : List.<String>of()) {
          for (Resource file : files.getResources(folder + place + "application*.*")) {
            for (PropertySource<?> document : documentsOf(file)) {
              var alone = new AbstractEnvironment() {};
              alone.getPropertySources().addFirst(document);
              entries.addAll(SolviProperties.list(alone, "solvi.record"));
            }
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return entries;
  }

  private static List<PropertySource<?>> documentsOf(Resource file) throws IOException {
    String name = String.valueOf(file.getFilename());
    if (!name.matches("application(-.*)?\\.(ya?ml|properties)")) {
      return List.of();
    }
    PropertySourceLoader loader =
        name.endsWith(".properties")
            ? new PropertiesPropertySourceLoader()
            : new YamlPropertySourceLoader();
    return loader.load(name, file);
  }
}
