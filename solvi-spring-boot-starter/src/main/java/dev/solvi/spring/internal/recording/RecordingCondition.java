package dev.solvi.spring.internal.recording;

import dev.solvi.internal.muting.StoreMuting;
import java.io.IOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.origin.Origin;
import org.springframework.boot.origin.OriginLookup;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.Resource;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Holds unless recording is switched off, or the application is started by solvi or by a test. A
 * test records only if it sets {@code solvi.store} itself.
 */
public final class RecordingCondition extends SpringBootCondition {
  private static final String STORE = "solvi.store";

  @Override
  public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata unused) {
    if (!context.getEnvironment().getProperty("solvi.enabled", Boolean.class, true)) {
      return ConditionOutcome.noMatch("solvi.enabled is false");
    } else if (StoreMuting.isOn()) {
      return ConditionOutcome.noMatch("solvi is running the application's code");
    } else if (isInATest()
        && !testSetsTheStore((ConfigurableEnvironment) context.getEnvironment())) {
      return ConditionOutcome.noMatch("this test does not set solvi.store itself");
    }
    return ConditionOutcome.match();
  }

  private static boolean isInATest() {
    return Stream.of(new Throwable().getStackTrace())
        .anyMatch(frame -> frame.getClassName().startsWith("org.springframework.test.context."));
  }

  /** Maven passes the plugin's own {@code -Dsolvi.store} on to the tests as a system property. */
  private static boolean testSetsTheStore(ConfigurableEnvironment environment) {
    return environment.getPropertySources().stream()
        .filter(
            source -> !ConfigurationPropertySources.isAttachedConfigurationPropertySource(source))
        .filter(source -> source.containsProperty(STORE))
        .findFirst()
        .filter(RecordingCondition::isOfTheTest)
        .isPresent();
  }

  private static boolean isOfTheTest(PropertySource<?> source) {
    if (source instanceof SystemEnvironmentPropertySource
        || source.getName().equals("systemProperties")) {
      return false;
    }
    Origin origin = OriginLookup.getOrigin(source, STORE);
    return !(origin instanceof TextResourceOrigin file) || isATestResource(file.getResource());
  }

  private static boolean isATestResource(@Nullable Resource file) {
    try {
      return file != null
          && file.getURL().getPath().matches(".*/(test-classes|resources/test|test/resources)/.*");
    } catch (IOException e) {
      return false;
    }
  }
}
