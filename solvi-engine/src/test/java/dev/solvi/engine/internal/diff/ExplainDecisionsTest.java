package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ExplainDecisionsTest extends DiffFixture {
  @Test
  void explainsTheFirstDecisionOfEachKindOfChangeWithoutItsValues() throws IOException {
    recordLoans("prod.db");
    build(STRICTER);

    FinishedGoal report = explain("prod.db", null);

    assertThat(report.console())
        .contains(
            "prod.db  \"record 5\"",
            "passes with a higher score; the paths part at Loans.java",
            "Explained 1 decision");
    assertThat(report.console() + report.files().get("explain.json"))
        .doesNotContain("600", "620", "619");
  }

  @Test
  void showsTheValuesThatAreAllowed() throws IOException {
    recordLoans("prod.db");
    build(STRICTER);

    assertThat(explain("prod.db", "6", "showValues=score").console())
        .contains("\"record 6\"", "passes with score 620 (is 610; not yet with 619)")
        .doesNotContain("is 22");
  }

  @Test
  void takesADecisionThatHasNotChangedAndRefusesOneThatIsNotThere() throws IOException {
    recordLoans("prod.db");

    assertThat(explain("prod.db", null).console())
        .contains("No answer of the baseline has changed");
    assertThat(explain("prod.db", "9", "showValues=true").console())
        .contains(
            "\"record 9\" passes",
            "fails with score 641 (is 640)",
            "age 17 (is 25; not yet with 18)");
    assertThat(explain("prod.db", "99").verdict()).isEqualTo(GoalResult.Verdict.UNMATCHED);
  }

  @Test
  void hidesAMapsKeysAndAnExceptionsMessage() throws IOException {
    build();
    write(
        "log.jsonl",
        "{'state': {'limits': {'MARKER-key': 31337}, 'name': 'MARKER-name'}, 'answers': {'vets': true}}\n");
    Files.createDirectories(classes());

    FinishedGoal report = explain("log.jsonl", null, "method=com.acme.desk.Edges#vets");

    assertThat(report.console()).contains("a lower limits.*");
    assertThat(report.console() + report.files().values()).doesNotContain("MARKER", "31337");
  }
}
