package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.calls.ReceiverSource;
import dev.solvi.spring.internal.beans.SolviSetupException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a build the beans of a Spring Boot application as its receivers. */
public final class SpringReceivers implements ReceiverSource {
  @Override
  public @Nullable Object build(Class<?> type, Surroundings surroundings) {
    if (!hasSpringBoot()) {
      return null;
    }
    BuildLogging.leaveOutDebugLines(surroundings.loader());
    try {
      return new BuildApplication(surroundings).receiver(type);
    } catch (RuntimeException | LinkageError e) {
      throw new SolviSetupException(BuildFailures.describe(type, e), e);
    }
  }

  @Override
  public List<String> recordedMethods(Surroundings surroundings) {
    return hasSpringBoot()
        ? new ConfigurationFiles(new MainResources(surroundings)).recordedMethods()
        : List.of();
  }

  @Override
  public List<String> profiles(Surroundings surroundings) {
    return hasSpringBoot()
        ? new ConfigurationFiles(new MainResources(surroundings)).profiles()
        : List.of();
  }

  /** Spring is the application's to bring, and a module may have the starter without it. */
  private static boolean hasSpringBoot() {
    return SpringReceivers.class.getResource(
            "/org/springframework/boot/autoconfigure/AutoConfiguration.class")
        != null;
  }
}
