package dev.solvi.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.Response;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

class StorePropertiesTest {
  private Path folder;

  @BeforeTry
  void createAFolder() throws IOException {
    folder = Files.createTempDirectory("store");
  }

  @AfterTry
  void deleteTheFolder() throws IOException {
    for (String name : Folders.contents(folder).keySet()) {
      Files.delete(folder.resolve(name));
    }
    Files.delete(folder);
  }

  /** Values of the types that JSON is read as, so that they must come back equal. */
  @Provide
  Arbitrary<List<Map<String, Object>>> states() {
    Arbitrary<String> texts =
        Arbitraries.oneOf(
                Arbitraries.integers().between(0, 0x7f), Arbitraries.integers().between(0, 0xffff))
            .map(Character::toString)
            .list()
            .ofMaxSize(6)
            .map(characters -> String.join("", characters));

    Arbitrary<Object> scalars =
        Arbitraries.<Object>oneOf(
                texts,
                Arbitraries.of(true, false),
                Arbitraries.integers(),
                Arbitraries.longs().greaterOrEqual(1L << 32),
                Combinators.combine(
                        Arbitraries.longs(),
                        Arbitraries.integers().between(-30, 30).filter(scale -> scale != 0))
                    .as(BigDecimal::valueOf))
            .injectNull(0.05);
    Arbitrary<Object> values =
        Arbitraries.recursive(
            () -> scalars,
            inner ->
                Arbitraries.oneOf(
                    inner.list().ofMaxSize(3), Arbitraries.maps(texts, inner).ofMaxSize(3)),
            0,
            3);
    return Arbitraries.maps(texts, values).ofMaxSize(4).list().ofSize(25);
  }

  @Property(seed = "1", tries = 8)
  void statesComeBackEqualFromSqlite(@ForAll("states") List<Map<String, Object>> states) {
    comeBackEqual(Backend.SQLITE, states);
  }

  @Property(seed = "2", tries = 8)
  @AddLifecycleHook(PostgresSchema.Required.class)
  void statesComeBackEqualFromPostgresql(@ForAll("states") List<Map<String, Object>> states) {
    comeBackEqual(Backend.POSTGRESQL, states);
  }

  @Property(seed = "3", tries = 8)
  void statesComeBackEqualFromJsonLines(@ForAll("states") List<Map<String, Object>> states) {
    comeBackEqual(Backend.JSON_LINES, states);
  }

  private void comeBackEqual(Backend backend, List<Map<String, Object>> states) {
    try (Place place = backend.in(folder);
        DecisionStore store = DecisionStore.open(place.location())) {
      states.forEach(
          state -> store.append(Response.of("desk", Decisions.NOON, state, Map.of("echo", state))));

      List<Response> stored = Decisions.all(store);

      assertThat(stored).map(decision -> decision.trace().input()).isEqualTo(states);
      assertThat(stored).map(decision -> decision.answer("echo").value()).isEqualTo(states);
      assertThat(store.check().ok()).isTrue();
    }
  }
}
