package dev.solvi.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.payout.PayoutApplication;
import com.acme.payout.Payouts;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.RefactoringSettings;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.worker.Goals;
import dev.solvi.spring.internal.clients.LoopbackService;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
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
  static void record() throws IOException {
    try (var partner = new LoopbackService();
        var service =
            module()
                .start(
                    "solvi.store=" + module().store(),
                    "solvi.record=com.acme.payout.Payouts#pay",
                    "partner.url=" + partner.url())) {
      service
          .getBean(JdbcTemplate.class)
          .execute(
              """
              create table account (id int, balance decimal(9,2), ceiling decimal(9,2));
              create table payout (id identity, amount decimal(9,2), made timestamp with time zone);
              insert into account values (1, 40.10, 99), (2, 5, 5)""");
      assertThat(service.getBean(Payouts.class).pay(1)).isEqualTo("p-1/1");
      assertThat(service.getBean(Payouts.class).pay(2)).isEqualTo("p-1/2");
    }
  }

  @Test
  void unchangedCodeIsTheSame() throws IOException {
    GoalResult result = run("", diff());

    assertThat(result.verdict()).as(result.toString()).isEqualTo(GoalResult.Verdict.PASSED);
    assertThat(result.summary()).contains("2 same");
    assertThat(module().recorded().toString()).doesNotContain("s3cret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mapper | 1 same, 1 changed     | (writes).jdbc.insert.values.amount
          body   | 2 changed             | (writes).payments.post.body.amount
          send   | 2 changed             | (writes).kafkaTemplate.send
          sql    | 2 could not be re-run | jdbc.query
          column | 2 could not be re-run | the column bonus
          """)
  void anEditFailsTheBuild(String edit, String counts, String place) throws IOException {
    GoalResult result = run(edit, diff());

    assertThat(result.verdict()).isNotEqualTo(GoalResult.Verdict.PASSED);
    assertThat(result.toString()).contains(counts, place);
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
        run("", new Request.Test(List.of(cases), null, null, null, SearchSettings.NONE, List.of()));

    assertThat(result.verdict()).as(result.toString()).isEqualTo(GoalResult.Verdict.PASSED);
  }

  private static Request.Diff diff() {
    return new Request.Diff(
        new SubjectSelection(
            new SubjectName(SubjectName.Kind.METHOD, "com.acme.payout.Payouts#pay"),
            null,
            null,
            null,
            List.of()),
        SourceSpec.at(module().store().toString()),
        new DiffSelection(List.of(), Long.MAX_VALUE, 1, 1),
        new DiffLimits(0, 0, 1, true, 0.01, List.of()),
        new RefactoringSettings(List.of(), List.of()),
        List.of(),
        List.of(),
        1,
        true,
        null);
  }

  private static GoalResult run(String edit, Request.Goal goal) throws IOException {
    module()
        .write(
            "application.properties",
            "solvi.record=com.acme.payout.Payouts#pay\npartner.url=http://127.0.0.1:1\nedit="
                + edit);
    Path classes =
        Path.of(
            java.net.URI.create(
                Payouts.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    var layout =
        new ModuleLayout(
            "payout",
            folder,
            folder,
            List.of(),
            List.of(classes),
            Files.createTempDirectory(folder, "target"));
    try (URLClassLoader loader = module().loader("classes")) {
      var commands = new Commands("mvn solvi:", "-Dsolvi.", List.of());
      return Goals.run(GoalContext.local(layout, loader, commands, Duration.ofMinutes(1)), goal);
    }
  }
}
