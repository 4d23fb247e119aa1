package dev.solvi.spring.internal.rerun;

import dev.solvi.spring.internal.beans.SolviSetupException;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.env.RandomValuePropertySource;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.DefaultResourceLoader;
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
    try {
      ReflectionUtils.invokeMethod(
          apply, null, environment, new DefaultResourceLoader(resources), null, List.of());
    } catch (RuntimeException e) {
      throw new SolviSetupException(
          ("its configuration cannot be loaded (%s). A build asks no server for it: mark such an"
                  + " import as optional:, and give the values in a file or with -D")
              .formatted(String.valueOf(e.getMessage()).lines().findFirst().orElse("")),
          e);
    }
    return environment;
  }
}
