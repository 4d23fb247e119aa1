package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.ReceiverSource.Surroundings;
import dev.solvi.spring.internal.beans.Synchronizations;
import dev.solvi.spring.internal.beans.WatchedEntityManager;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import java.time.Clock;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The infrastructure of a build. Types are known by name, since any library may be missing. */
final class HarmlessBeans {
  private static final String METERS = "io.micrometer.core.instrument.MeterRegistry";
  private static final String TRANSACTIONS = "org.springframework.transaction.";

  private HarmlessBeans() {}

  /** Whether a type's beans only compute, or are replaced, and so can be created at once. */
  static boolean isPure(Class<?> type) {
    return Executor.class.isAssignableFrom(type)
        || Stream.of(
                "com.fasterxml.jackson.",
                "tools.jackson.",
                "io.micrometer.",
                "jakarta.persistence.EntityManager",
                TRANSACTIONS)
            .anyMatch(type.getName()::startsWith);
  }

  /** Returns what takes the place of a bean that the project declares; null if nothing does. */
  static @Nullable Object replacing(
      Class<?> type, Surroundings surroundings, Synchronizations later) {
    if (Executor.class.isAssignableFrom(type) && Proxies.obstacle(type).isEmpty()) {
      return DirectExecutors.of(type, surroundings);
    } else if (type.getName().equals("jakarta.persistence.EntityManager")) {
      return WatchedEntityManager.standIn(surroundings);
    } else if (type.getName().equals(METERS)) {
      return Meters.registry();
    } else if (Types.extendsNamed(type, TRANSACTIONS + "TransactionManager")) {
      return BuildTransactions.managerOf(type, later);
    }
    return null;
  }

  /** Returns what takes the place of a bean that Spring Boot makes; null if nothing does. */
  static @Nullable Object supplying(
      Class<?> type, Surroundings surroundings, Synchronizations later) {
    if (type == Clock.class) {
      return surroundings.clock();
    } else if (type == DecisionStore.class || type == Recorder.class) {
      // A build mutes all stores, so no file is made.
      DecisionStore store = DecisionStore.open("target/solvi/muted.jsonl");
      return type == Recorder.class ? Recorder.background(store, failure -> {}) : store;
    } else if (type.getName().equals("io.micrometer.observation.ObservationRegistry")) {
      return Meters.observations();
    } else if (type.getName().matches(TRANSACTIONS + "support.Transaction(Template|Operations)")) {
      return BuildTransactions.template(later);
    }
    return replacing(type, surroundings, later);
  }

  private static final class Meters {
    static Object registry() {
      return new SimpleMeterRegistry();
    }

    static Object observations() {
      return ObservationRegistry.NOOP;
    }
  }
}
