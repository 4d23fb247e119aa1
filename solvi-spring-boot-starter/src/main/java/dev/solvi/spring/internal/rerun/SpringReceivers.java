package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.calls.DeclaredTransaction;
import dev.solvi.internal.calls.ReceiverSource;
import dev.solvi.internal.calls.UnseenCode;
import dev.solvi.spring.internal.beans.SolviSetupException;
import dev.solvi.spring.internal.beans.SpringCode;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.stereotype.Component;

/** Gives a build the beans of a Spring Boot application as its receivers. */
public final class SpringReceivers implements ReceiverSource {
  private final Map<Object, BuildApplication.Built> byReceiver =
      Collections.synchronizedMap(new IdentityHashMap<>());
  private final Map<String, SpringCode> code = new ConcurrentHashMap<>();

  @Override
  public @Nullable Object build(Class<?> type, Surroundings surroundings) {
    if (!hasSpringBoot()) {
      return null;
    }
    BuildLogging.leaveOutDebugLines(surroundings.loader());
    BuildApplication application;
    try {
      application = BuildApplication.declaring(type, surroundings);
    } catch (RuntimeException | LinkageError e) {
      if (!isKnownToBeABean(type, surroundings)) {
        return null; // a plain class does not depend on the application's configuration
      }
      throw new SolviSetupException(BuildFailures.describe(type, e), e);
    }
    try {
      BuildApplication.Built built = application == null ? null : application.receiver(type);
      if (built == null) {
        return null;
      }
      byReceiver.put(built.receiver(), built);
      return built.receiver();
    } catch (RuntimeException | LinkageError e) {
      throw new SolviSetupException(BuildFailures.describe(type, e), e);
    }
  }

  @Override
  public @Nullable DeclaredTransaction transactionAround(Object receiver, Method method) {
    BuildApplication.Built built = byReceiver.get(receiver);
    return built == null ? null : built.transactions().apply(method);
  }

  private boolean isKnownToBeABean(Class<?> type, Surroundings surroundings) {
    return MergedAnnotations.from(type).isPresent(Component.class)
        || recordedMethods(surroundings).stream()
            .anyMatch(method -> method.replace('$', '.').startsWith(type.getCanonicalName() + "#"));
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

  @Override
  public @Nullable UnseenCode unseenCode(String scope, Surroundings surroundings) {
    return hasSpringBoot()
        ? SpringCode.find(
            scope,
            roots ->
                code.computeIfAbsent(
                    roots, unused -> new SpringCode(roots, new MainResources(surroundings))))
        : null;
  }

  /** Spring is the application's to bring, and a module may have the starter without it. */
  private static boolean hasSpringBoot() {
    return SpringReceivers.class.getResource(
            "/org/springframework/boot/autoconfigure/AutoConfiguration.class")
        != null;
  }
}
