package dev.solvi.store;

import dev.solvi.Response;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Small decisions, told apart by their names. */
final class Decisions {
  static final ZonedDateTime NOON = ZonedDateTime.of(2026, 11, 2, 12, 0, 0, 0, ZoneOffset.UTC);

  private Decisions() {}

  static Response named(String name) {
    return Response.of("desk", NOON, Map.of("name", name), Map.of("outcome", "approve"));
  }

  static void save(String location, String... names) {
    try (DecisionStore store = DecisionStore.open(location)) {
      Stream.of(names).map(Decisions::named).forEach(store::append);
    }
  }

  static List<Response> all(DecisionStore store) {
    try (Stream<Response> decisions = store.read(DecisionFilter.all())) {
      return decisions.toList();
    }
  }

  static List<String> names(DecisionStore store, DecisionFilter filter) {
    try (Stream<Response> decisions = store.read(filter)) {
      return decisions.map(decision -> (String) decision.trace().input().get("name")).toList();
    }
  }

  static List<String> names(String location) {
    try (DecisionStore store = DecisionStore.openReadOnly(location)) {
      return names(store, DecisionFilter.all());
    }
  }

  static ChainCheck check(String location) {
    try (DecisionStore store = DecisionStore.openReadOnly(location)) {
      return store.check();
    }
  }
}
