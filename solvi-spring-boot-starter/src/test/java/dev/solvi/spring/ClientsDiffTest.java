package dev.solvi.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.payout.PayoutApplication;
import com.acme.payout.Payouts;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.spring.internal.clients.LoopbackService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.TimeZone;
import org.h2.util.DateTimeUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** A service records its JDBC, HTTP and Kafka calls, and is re-run once its servers are gone. */
class ClientsDiffTest {
  @TempDir static Path folder;

  private static ServiceModule module() {
    return new ServiceModule(folder, PayoutApplication.class);
  }

  @BeforeAll
  static void production() throws IOException, InterruptedException {
    TimeZone ofTheBuild = TimeZone.getDefault();
    setZone(TimeZone.getTimeZone("Pacific/Chatham"));
    try {
      record(module(), "solvi.without=");
    } finally {
      setZone(ofTheBuild);
    }
  }

  private static void setZone(TimeZone zone) {
    TimeZone.setDefault(zone);
    DateTimeUtils.resetCalendar(); // H2 keeps the zone that it has seen
  }

  private static void record(ServiceModule module, String mask)
      throws IOException, InterruptedException {
    try (var partner = new LoopbackService();
        var service =
            module.start(
                mask,
                "solvi.store=" + module.store(),
                "solvi.record=com.acme.payout.Payouts#pay,com.acme.payout.Payouts#remind",
                "partner.url=" + partner.url())) {
      service
          .getBean(JdbcTemplate.class)
          .execute(
              """
              create table account (id int, balance decimal(9,2), ceiling decimal(9,2));
              create table payout (id identity, amount decimal(9,2), made timestamp with time zone);
              create table reminder (reference text, due timestamp, noon timestamp, today date);
              insert into account values (1, 40.10, 99), (2, 5, 5)""");
      assertThat(service.getBean(Payouts.class).pay(1)).isEqualTo("p-1/1");
      assertThat(service.getBean(Payouts.class).pay(2)).isEqualTo("p-1/2");
      assertThat(
              service
                  .getBean(Payouts.class)
                  .remind("R-1234", Instant.parse("2026-03-01T20:00:00Z")))
          .isEqualTo(712);
    }
  }

  @Test
  void unchangedCodeIsTheSame() throws IOException {
    GoalResult result = FinishedGoal.diff(edited(module(), "")).result();

    assertThat(result.verdict()).as(result.toString()).isEqualTo(GoalResult.Verdict.PASSED);
    assertThat(result.summary()).contains("3 same");
    assertThat(module().recorded().get(0).notes().toString())
        .contains("/payments")
        .doesNotContain("s3cret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mapper | 2 same, 1 changed     | (writes).jdbc.insert.values.amount
          body   | 2 changed             | (writes).payments.post.body.amount
          send   | 2 changed             | (writes).kafkaTemplate.send
          stray  | 2 same, 1 changed     | (writes).jdbc.insert
          sql    | 2 could not be re-run | jdbc.query
          column | 2 could not be re-run | the column bonus
          """)
  void anEditFailsTheBuild(String edit, String counts, String place) throws IOException {
    GoalResult result = FinishedGoal.diff(edited(module(), edit)).result();

    assertThat(result.verdict()).isNotEqualTo(GoalResult.Verdict.PASSED);
    assertThat(result.toString()).contains(counts, place);
  }

  @Test
  void anEditOfTheProjectsSerializerStopsTheDecisionsThatSend(@TempDir Path other)
      throws IOException {
    var edited = new ServiceModule(other, PayoutApplication.class);
    Files.copy(module().store(), edited.store());
    edited.edit("version 1", "version 2");

    assertThat(FinishedGoal.diff(edited(edited, "")).console())
        .contains("3 could not be re-run", "Wire has changed");
  }

  @Test
  void aCaseGivesRowsAndReplies() throws IOException {
    Path cases =
        Files.writeString(
            folder.resolve("cases.json"),
            """
            {"method": "com.acme.payout.Payouts#pay", "cases": [{
              "name": "paid", "state": {"account": 7},
              "given": {
                "jdbc.query": [{"balance": 12.50}],
                "jdbc.insert": {"keys": [{"id": 8}]},
                "bureau.get(\\"/score/7\\")": {"status": 200, "body": {"score": 712}},
                "payments.post": {"body": {"id": "r"}}},
              "expected": {"pay": "r/8", "(writes).payments.post.body.amount": [12.50]}}]}""");

    GoalResult result =
        FinishedGoal.of(
                edited(module(), ""),
                new Request.Test(List.of(cases), null, null, null, SearchSettings.NONE, List.of()))
            .result();

    assertThat(result.verdict()).as(result.toString()).isEqualTo(GoalResult.Verdict.PASSED);
  }

  @Test
  void aMaskedFieldOfAReplyIsNotStoredAndIsNeverReadAsZero(@TempDir Path other)
      throws IOException, InterruptedException {
    var masked = new ServiceModule(other, PayoutApplication.class);
    record(masked, "solvi.without=score,ceiling");

    assertThat(masked.recorded().stream().limit(2).map(decision -> decision.notes().toString()))
        .allSatisfy(
            notes -> assertThat(notes).contains("balance=").doesNotContain("score=", "ceiling="));
    assertThat(FinishedGoal.diff(edited(masked, "")).console()).contains("3 could not be re-run");
  }

  private static ServiceModule edited(ServiceModule module, String edit) throws IOException {
    // The engine looks among the module's own classes for code that asks for the time.
    Path copy = module.folder().resolve("classes/com/acme/payout/Payouts.class");
    Files.createDirectories(copy.getParent());
    try (var code = Payouts.class.getResourceAsStream("Payouts.class")) {
      Files.write(copy, code.readAllBytes());
    }
    module.write(
        "application.properties",
        "solvi.record=com.acme.payout.Payouts#pay,com.acme.payout.Payouts#remind\npartner.url=http://127.0.0.1:1\nedit="
            + edit);
    return module;
  }
}
