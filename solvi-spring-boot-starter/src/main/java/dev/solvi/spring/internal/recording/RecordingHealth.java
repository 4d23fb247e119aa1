package dev.solvi.spring.internal.recording;

import static java.util.Objects.requireNonNull;

import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import dev.solvi.store.RecordingCounts;
import dev.solvi.store.StoreException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/**
 * The health indicator. Its status is {@code UP} or {@code DEGRADED}, which Spring Boot leaves out
 * of the application's own. It works by reflection, as Boot 4 has moved the classes.
 *
 * @param type this version's {@code HealthIndicator}
 */
record RecordingHealth(
    Class<?> type, Supplier<Recorder> recorder, Supplier<Optional<DecisionStore>> store) {

  static Optional<Class<?>> indicatorType(@Nullable ClassLoader loader) {
    return Stream.of("health.contributor", "actuate.health")
        .map(place -> "org.springframework.boot." + place + ".HealthIndicator")
        .filter(name -> ClassUtils.isPresent(name, loader))
        .findFirst()
        .map(name -> ClassUtils.resolveClassName(name, loader));
  }

  Object indicator() {
    return Proxies.of(
        type,
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() == Object.class) {
            return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(type);
          }
          return method.isDefault()
              ? Proxies.invokeDefault(proxy, method, arguments)
              : health(method.getReturnType());
        });
  }

  private Object health(Class<?> health) throws ReflectiveOperationException {
    RecordingCounts counts = recorder.get().counts();
    Optional<StoreException> failure = store.get().flatMap(DecisionStore::failure);
    var details = new LinkedHashMap<String, Object>();
    details.put("recorded", counts.recorded());
    details.put("pending", counts.pending());
    details.put("dropped", counts.dropped());
    failure.ifPresent(why -> details.put("failure", String.valueOf(why.getMessage())));
    Object builder =
        health
            .getMethod("status", String.class)
            .invoke(null, failure.isEmpty() ? "UP" : "DEGRADED");
    builder.getClass().getMethod("withDetails", Map.class).invoke(builder, details);
    return requireNonNull(builder.getClass().getMethod("build").invoke(builder));
  }
}
