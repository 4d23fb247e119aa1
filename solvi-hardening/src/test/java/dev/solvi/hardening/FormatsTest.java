package dev.solvi.hardening;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.acme.claims.Claims;
import dev.solvi.DecisionSystem;
import dev.solvi.Response;
import dev.solvi.Status;
import dev.solvi.Trace;
import dev.solvi.diff.Comparison;
import dev.solvi.engine.CaseRun;
import dev.solvi.engine.Cases;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.store.ChainCheck;
import dev.solvi.store.DecisionFilter;
import dev.solvi.store.DecisionStore;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What version 1 wrote stays readable. The notes and the accept file are beside their fuzz tests.
 */
class FormatsTest {
  @TempDir Path module;

  @ParameterizedTest
  @ValueSource(strings = {"store.jsonl", "store.db"})
  void aStoreIsReadWholeAndCanBeAddedTo(String name) throws IOException {
    assertWholeAndWritable(Samples.copy(name, module).toString());
  }

  @Test
  void aStoreOfVersion2HasItsGapItsHeadAndWhatWasPending() throws IOException {
    String pending = "000001a2c62e5976-f443058dcfd02b19.1.0.batch";
    Path file = module.resolve("store.jsonl");
    Path folder = Files.createDirectory(module.resolve("store.jsonl.pending"));
    for (Path copy : List.of(file, folder.resolve(pending))) {
      try (InputStream sample =
          Samples.class.getResourceAsStream("/version-2/" + copy.getFileName())) {
        Files.copy(sample, copy);
      }
    }

    try (DecisionStore store = DecisionStore.open(file.toString())) {
      assertThat(store.flush(Duration.ofMinutes(1))).isTrue();
      ChainCheck check =
          store.check("3:e374cd61232312f89f19fca0649a7929c22f56bbf4831a5ed2925fcb6e4d7aad");
      assertThat(check).hasToString("the chain of 3 records holds");
      assertThat(check.gaps()).containsExactly(new ChainCheck.Gap(2, 2));
    }
  }

  @Test
  void aPostgresDumpIsReadWholeAndALaterOneRefused() throws IOException, SQLException {
    String server = System.getenv().getOrDefault("SOLVI_TEST_POSTGRES", "");
    assumeTrue(!server.isEmpty(), "set SOLVI_TEST_POSTGRES to a JDBC URL, as .ci/run does");
    String schema = "sample_" + UUID.randomUUID().toString().replace("-", "");
    String url = server + (server.contains("?") ? "&" : "?") + "currentSchema=" + schema;
    sql(url, "CREATE SCHEMA " + schema);
    try {
      sql(url, Samples.text("store.sql").replace("public.", schema + "."));
      assertWholeAndWritable(url);
      sql(url, "UPDATE solvi_store SET version = 3");
      assertRefused(url);
    } finally {
      sql(url, "DROP SCHEMA " + schema + " CASCADE");
    }
  }

  @Test
  void aLaterStoreIsRefused() throws IOException, SQLException {
    String later = Samples.text("store.jsonl").replace("{\"solvi\":1", "{\"solvi\":3");
    assertRefused(Files.writeString(module.resolve("later.jsonl"), later).toString());

    Path sqlite = Samples.copy("store.db", module);
    sql("jdbc:sqlite:" + sqlite, "UPDATE solvi_store SET version = 3");
    assertRefused(sqlite.toString());
  }

  @Test
  void aDecisionAndATraceAreWrittenAsTheyWereRead() throws IOException {
    String decision = Samples.text("decision.json").strip();
    String trace = Samples.text("trace.json").strip();

    assertThat(Response.fromJson(decision).toJson()).isEqualTo(decision);
    assertThat(Trace.fromJson(trace).toJson()).isEqualTo(trace);
    assertThat(Response.fromJson(decision).trace().hash()).isEqualTo(Trace.fromJson(trace).hash());
  }

  @Test
  void aDecisionsCallsAnswerItsRerun() throws IOException {
    String stored = Samples.text("calls.json").strip();
    Response decision = Response.fromJson(stored);

    Map<String, AnswerValue> answers = new RecordedPayouts(module).rerun(decision).answers();

    assertThat(decision.toJson()).isEqualTo(stored);
    assertThat(answers.get("settle").value().asText()).isEqualTo("payout 77");
    assertThat(answers.get("(writes)").value().at("/insurer/save/0/amount")).hasToString("499");
    assertThat(answers.get("(changed)").value().at("/Policy/0/paid")).hasToString("539");
  }

  @Test
  void aLaterDecisionOrTraceIsRefused() {
    assertThatThrownBy(() -> Response.fromJson(new String(Samples.later("decision.json"), UTF_8)))
        .hasMessageContaining(Samples.BOTH_VERSIONS);
    assertThatThrownBy(() -> Trace.fromJson(new String(Samples.later("trace.json"), UTF_8)))
        .hasMessageContaining(Samples.BOTH_VERSIONS);
  }

  @ParameterizedTest
  @CsvSource({
    "claims.cases.json, 3 passed",
    "excess.cases.json, 2 passed",
    "excess.cases.csv, 2 passed"
  })
  void casesPass(String name, String count) throws IOException {
    CaseRun run = Cases.in(Samples.copy(name, module)).run();

    assertThat(run.ok()).as(run::toString).isTrue();
    assertThat(run.toString()).contains(count);
  }

  @Test
  void aCorpusIsStableAndAsksOnlyForItsMovedRowsToBeListed() throws IOException {
    CaseRun run = Cases.in(Samples.copy("excess.corpus.json", module)).run();

    assertThat(run.ok()).isFalse();
    assertThat(run.toString())
        .contains("3 stable", "has a count alone")
        .doesNotContain("above the ceiling");
  }

  @ParameterizedTest
  @CsvSource({"claims.cases.json, cases", "excess.corpus.json, rows"})
  void laterCasesAndCorporaAreRefusedWhateverTheirShape(String name, String list)
      throws IOException {
    String later =
        new String(Samples.later(name), UTF_8)
            .replace("\"" + list + "\": [", "\"novel\": 1, \"" + list + "\": [[],");

    CaseRun run = Cases.in(Files.writeString(module.resolve(name), later)).run();

    assertThat(run.ok()).isFalse();
    assertThat(run.toString()).contains(Samples.BOTH_VERSIONS);
  }

  private static void assertWholeAndWritable(String location) throws IOException {
    List<Response> decisions;
    try (DecisionStore store = DecisionStore.openReadOnly(location);
        Stream<Response> all = store.read(DecisionFilter.all())) {
      decisions = all.toList();
    }
    assertThat(decisions)
        .extracting(decision -> decision.trace().system())
        .containsExactly("claims", "claims", "claims", "excess", "excess");
    assertThat(decisions.get(0).toJson()).isEqualTo(Samples.text("decision.json").strip());
    assertThat(decisions.subList(0, 3))
        .extracting(decision -> decision.answer("outcome").status())
        .containsExactly(Status.OK, Status.FORCED, Status.ABSTAIN);
    for (Response then : decisions.subList(0, 3)) {
      Response now = DecisionSystem.of(new Claims()).rerun(then.trace());
      assertThat(Comparison.standard().compare(then, now)).isEmpty();
    }
    assertThat(decisions.get(3).answers().values())
        .extracting(answer -> answer.value())
        .containsExactly(new BigDecimal("150.00"));
    assertThat(decisions.get(4).toJson()).contains("java.lang.IllegalArgumentException");

    try (DecisionStore store = DecisionStore.open(location)) {
      store.append(decisions.get(0));
      assertThat(store.check().ok()).isTrue();
      assertThat(store.check().records()).isEqualTo(6);

      String head = store.check().head();
      assertThat(store.erase(DecisionFilter.all().system("excess"))).isEqualTo(2);
      assertThat(store.check()).hasToString("the chain of 4 records holds");
      assertThat(store.check(head).toString()).startsWith("record 4 was erased in store format 1");
      assertThat(store.erase(DecisionFilter.all().limit(3))).isEqualTo(3);
      assertThat(store.check(head)).hasToString("the chain of 1 records holds");
    }
  }

  private static void assertRefused(String location) {
    assertThatThrownBy(() -> DecisionStore.openReadOnly(location).close())
        .hasMessageContaining("store format version 3, and this solvi reads version 2");
    assertThatThrownBy(() -> DecisionStore.open(location).close())
        .hasMessageContaining("store format version 3, and this solvi reads version 2");
  }

  private static void sql(String url, String commands) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(commands);
    }
  }
}
