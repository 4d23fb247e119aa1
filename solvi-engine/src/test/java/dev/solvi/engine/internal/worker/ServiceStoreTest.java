package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.solvi.Response;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The check of what a service, which keeps its store open, has recorded. */
@Tag("current-jackson")
class ServiceStoreTest extends ServiceFixture {
  private static final String STORE = URL + ", 'store': 'prod.db'";
  private static final Duration BRIEFLY = Duration.ofSeconds(2);

  private DecisionStore store;

  @BeforeEach
  void openTheStore() {
    store = DecisionStore.open(module.resolve("prod.db").toString());
    store.append(decision("loans", "DECLINE"));
  }

  @AfterEach
  void closeTheStore() {
    store.close();
  }

  private static Response decision(String system, String outcome) {
    return Response.of(
        system,
        ZonedDateTime.now(ZoneOffset.UTC),
        Map.of(),
        Map.of("outcome", outcome, "secured", true));
  }

  private Recorder recorder(HttpExchange exchange) {
    String id = exchange.getRequestHeaders().getFirst(Recorder.EVALUATION_HEADER);
    return Recorder.strict(store).taggingRequestIds(() -> id);
  }

  private void records(Consumer<Recorder> recording) {
    service =
        (exchange, state) -> {
          recording.accept(recorder(exchange));
          reply(exchange, 200, "{'outcome': 'APPROVE', 'secured': true, 'link': '/1'}");
        };
  }

  @ParameterizedTest
  @ValueSource(strings = {"prod.db", "prod.jsonl"})
  void oneRecordForEachRequestPassesAmidOtherTraffic(String file) throws IOException {
    store.close();
    store = DecisionStore.open(module.resolve(file).toString());
    records(
        recorder -> {
          store.append(decision("loans", "DECLINE"));
          recorder.accept(decision("loans", "APPROVE"));
        });

    run(URL + ", 'store': '" + file + "'", APPROVED, APPROVED).passes().omits("stored");
  }

  @Test
  void aRecordThatComesAfterTheReplyIsWaitedFor() throws IOException {
    records(
        recorder ->
            CompletableFuture.delayedExecutor(600, TimeUnit.MILLISECONDS, threads)
                .execute(() -> recorder.accept(decision("loans", "APPROVE"))));

    run(STORE, APPROVED).passes();
  }

  @Test
  void noRecordFails() throws IOException {
    timeout = BRIEFLY;

    run(STORE, APPROVED).fails().says("the store has no decision for this request").omits("tag");
  }

  @Test
  void twoRecordsFail() throws IOException {
    records(
        recorder ->
            Stream.of("loans", "loans")
                .forEach(system -> recorder.accept(decision(system, "APPROVE"))));

    run(STORE, APPROVED).fails().says("the store has 2 decisions for this one request");
  }

  @Test
  void theFilesNamePicksOneOfSeveralSystems() throws IOException {
    records(
        recorder ->
            Stream.of("fraud", "loans")
                .forEach(system -> recorder.accept(decision(system, "APPROVE"))));

    run(STORE, APPROVED).fails().says("give the file the 'name' of one of fraud, loans");
    run(STORE + ", 'name': 'loans'", APPROVED).passes();
  }

  @Test
  void aRecordWithOtherAnswersFails() throws IOException {
    records(recorder -> recorder.accept(decision("loans", "REFER")));

    run(STORE, APPROVED).fails().says("outcome: the service replied 'APPROVE', but stored 'REFER'");
  }

  @Test
  void aRecordWithNoneOfTheAnswersFails() throws IOException {
    records(recorder -> recorder.record("Loans#limit", Map.of(), () -> 5));

    run(STORE, APPROVED).fails().says("none of the reply's answers, but limit");
  }

  @Test
  void answersInAnEnvelopeAreComparedWithTheRecord() throws IOException {
    service =
        (exchange, state) -> {
          recorder(exchange).accept(decision("loans", state.get("stored").asText()));
          reply(exchange, 200, "{'meta': {'took': 1}, 'data': {'outcome': 'APPROVE'}}");
        };
    String wrapped = "{'state': {'stored': '%s'}, 'expected': {'data': {'outcome': 'APPROVE'}}}";

    run(STORE, wrapped.formatted("APPROVE")).passes().omits("the stored decision has no");
    run(
            STORE,
            "{'state': {'stored': 'APPROVE'}, 'expected': {'data.outcome': 'APPROVE', 'meta.took': 1}}")
        .passes()
        .says("the stored decision has no meta.took")
        .omits("has no data");
    run(STORE, wrapped.formatted("REFER"))
        .fails()
        .says("outcome: the service replied 'APPROVE', but stored 'REFER'");
  }

  @Test
  void anExpectedAnswerThatIsNotRecordedIsNoted() throws IOException {
    records(recorder -> recorder.accept(decision("loans", "APPROVE")));

    run(STORE, "{'state': {}, 'expected': {'link': '/1'}}")
        .passes()
        .says("the stored decision has no link");
  }

  @Test
  void aPlainResultIsStoredUnderItsMethodsName() throws IOException {
    service =
        (exchange, state) ->
            reply(exchange, 200, "" + recorder(exchange).record("Loans#limit", Map.of(), () -> 5));

    run(STORE, "{'state': {}, 'expected': {'result': 5}}").passes();
  }

  @Test
  void aRefusalNeedsNoRecord() throws IOException {
    replies(400, "");

    run(STORE, "{'state': {}, 'status': 400}").passes();
  }

  @Test
  void aServiceThatIgnoresTheTagIsToldHowToPassItOn() throws IOException {
    timeout = BRIEFLY;
    records(unused -> store.append(decision("loans", "APPROVE")));

    run(STORE, APPROVED)
        .fails()
        .says("cases.json:1", "gained 1 decision without the evaluation tag", "taggingRequestIds");
  }

  @Test
  void anEditedRecordBreaksTheChain() throws Exception {
    timeout = BRIEFLY;
    records(recorder -> recorder.accept(decision("loans", "APPROVE")));
    try (Connection other =
            DriverManager.getConnection("jdbc:sqlite:" + module.resolve("prod.db"));
        Statement edit = other.createStatement()) {
      edit.execute("UPDATE solvi_decisions SET record = replace(record, 'DECLINE', 'APPROVE')");
    }

    run(STORE, APPROVED).fails().says("is broken: record 1 does not match its hash");
  }

  @Test
  void aStoreThatIsNotThereFailsAndIsNotCreated() throws IOException {
    timeout = BRIEFLY;

    run(URL + ", 'store': 'other.db'", APPROVED)
        .fails()
        .says("was not checked", module.resolve("other.db") + " does not exist");
    assertThat(module.resolve("other.db")).doesNotExist();
  }
}
