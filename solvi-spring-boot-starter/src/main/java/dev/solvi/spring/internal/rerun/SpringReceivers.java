package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.calls.ReceiverSource;
import dev.solvi.spring.internal.beans.ProfileTag;
import dev.solvi.spring.internal.beans.SolviSetupException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a build the beans of a Spring Boot application as its receivers. */
public final class SpringReceivers implements ReceiverSource {
  private final Map<List<String>, BuildApplication> byProfiles = new HashMap<>();

  @Override
  public synchronized @Nullable Object build(Class<?> type, Surroundings surroundings) {
    if (!hasSpringBoot()) {
      return null;
    }
    BuildLogging.leaveOutDebugLines(surroundings.loader());
    List<String> profiles = ProfileTag.profilesIn(surroundings.tags());
    try {
      return byProfiles
          .computeIfAbsent(profiles, unused -> new BuildApplication(surroundings, profiles))
          .receiver(type);
    } catch (RuntimeException | LinkageError e) {
      byProfiles.remove(profiles);
      throw new SolviSetupException(BuildFailures.describe(type, e), e);
    }
  }

  @Override
  public List<String> recordedMethods(Surroundings surroundings) {
    return hasSpringBoot()
        ? List.copyOf(BuildEnvironment.recordedUnderAnyProfile(new MainResources(surroundings)))
        : List.of();
  }

  /** Spring is the application's to bring, and a module may have the starter without it. */
  private static boolean hasSpringBoot() {
    return SpringReceivers.class.getResource(
            "/org/springframework/boot/autoconfigure/AutoConfiguration.class")
        != null;
  }
}
