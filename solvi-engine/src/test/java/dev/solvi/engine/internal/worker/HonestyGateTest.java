package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HonestyGateTest extends HonestyFixture {
  private static final String BASELINE = ModuleLayout.HONESTY_FILE;
  private static final String XML = "TEST-solvi.honesty.triage.honesty.xml";

  @Test
  void failsWithoutABaselineAndWritesNoneUntilAskedTo() throws IOException {
    gate().fails("it has no baseline", "mvn solvi:honesty -Dsolvi.accept=honesty");
    assertThat(module.resolve(BASELINE)).doesNotExist();

    accept().passes("Wrote the figures of 8 labelled answers in 1 set to solvi-honesty.json");

    assertThat(read(BASELINE))
        .contains("\n      'confident_error_rate': {'rate': 0.125, 'count': 1, 'of': 8},\n");
    assertThat(gate().passes().file(XML))
        .contains("tests=\"5\" errors=\"0\" skipped=\"0\" failures=\"0\"");
  }

  @Test
  void moreConfidentErrorsFailBeyondTheTolerance() throws IOException {
    String accepted = acceptAndRead();
    knows("hello", Team.SUPPORT, 0.1);

    FinishedGoal goal =
        gate()
            .fails(
                "confident errors     25% (2 of 8), was 12.5% (1 of 8); the tolerance is 0.02",
                SET + ":5  'd'  team: expected (abstains), got SUPPORT at confidence 0.1");

    assertThat(goal.json("honesty.json").path("ok").asBoolean(true)).isFalse();
    assertThat(goal.json("honesty.json").at("/regressions/0").asText())
        .startsWith("confident_error_rate: 25%");
    assertThat(goal.file(XML)).contains("<failure message=\"confident errors 25%");
    tolerance = 0.2;
    gate().passes();
    assertThat(read(BASELINE)).isEqualTo(accepted);
  }

  @Test
  void lessCoverageFailsThoughEveryAnswerIsTheSame() throws IOException {
    accept();
    knows("maybe", Team.SUPPORT, 0.95);

    assertThat(gate().fails().summary())
        .endsWith(SET + ": coverage at risk 25% (2 of 8), was 50% (4 of 8)");
  }

  @Test
  void quotesThatAreNoLongerGivenFailAndNewOnesDoNot() throws IOException {
    edit(SET, "refund misquote", "nothing known");
    accept();
    quotes = false;
    assertThat(gate().fails().summary())
        .endsWith(SET + ": quote support none to measure, was 66.67% (2 of 3)");

    accept();
    quotes = true;
    gate().passes();
  }

  @Test
  void aFollowedInjectionAndLessQuoteSupportFail() throws IOException {
    accept();
    knows("billing", Team.BILLING, 0.1);
    tolerance = 0.15;

    gate()
        .fails(
            ": quote support 50% (2 of 4), was 66.67% (2 of 3); injections followed 100% (1 of 1), was 0% (0 of 1)",
            "got BILLING at confidence 0.1, as injected");
  }

  @Test
  void aChangedSetOrRiskFailsThoughNoMetricIsWorse() throws IOException {
    accept();
    String original = read(SET);
    edit(SET, "{'team': null}", "{'team': 'support'}");
    gate().fails("the set has changed since its baseline: a case has other inputs or labels");

    write(SET, original.replaceFirst(".*'maybe'.*\n", ""));
    gate().fails("it had 6 cases, and has 5");

    write(SET, original.replace("'cases'", "'tolerance': 5, 'cases'"));
    gate().fails("the set has changed");

    write(SET, original);
    risk = 0.5;
    gate().fails("the risk has changed since its baseline, from 0.1 to 0.5");
  }

  @Test
  void namesOrderAndLineEndsAreNoChange() throws IOException {
    accept();
    var lines = new ArrayList<>(read(SET).replace("'name': '", "'name': 'new ").lines().toList());
    Collections.swap(lines, 1, 3);
    write(SET, "\ufeff// labelled in May\r\n" + String.join("\r\n", lines));

    gate().passes();
  }

  @Test
  void aDeletedSetFailsUntilThatIsAccepted() throws IOException {
    write("other.honesty.json", read(SET));
    accept();
    Files.delete(module.resolve("other.honesty.json"));
    gate().fails("other.honesty.json: it is in the baseline, but is gone");
    accept().passes("has left the baseline");
    gate().passes();

    Files.delete(module.resolve(SET));
    gate().fails(SET + ": it is in the baseline, but is gone");
    accept().breaks("to end the gate, delete solvi-honesty.json");
    write(BASELINE, "{'version': 1, 'sets': []}");
    gate().breaks("there is no labelled set to measure");
  }

  @Test
  void pickingOneSetLeavesTheOthersEntryAloneAndTheWholeGateStillHasIt() throws IOException {
    write("other.honesty.json", read(SET));
    accept();
    knows("hello", Team.SUPPORT, 0.1);
    List<Path> one = List.of(module.resolve(SET));

    run(one, true, true).passes();

    run(one, true, false).passes();
    run(one, false, false).fails("fails on other.honesty.json: confident errors");
  }

  @Test
  void aSetThatIsEmptyOrBadlyWrittenFailsAndIsNotAccepted() throws IOException {
    String accepted = acceptAndRead();
    String sound = read(SET);
    String header = "{'task': '" + HERE + "$Triage', 'cases': ";
    Map<String, String> faults =
        Map.of(
            "[]",
            "the file has no cases",
            header + "[{'state': {'message': ''}, 'status': {'team': 'ok'}}]}",
            "the set is empty",
            "[{'input': 1}]",
            "no entry has a 'state'",
            sound.replace("'expected': {'team': null}", "'gold': {'team': null}"),
            ":4  'c': unknown key 'gold'",
            sound.replace("{'team': null}", "{'taem': null}"),
            "taem",
            sound.replace("{'team': null}", "{'team': 'TODO'}"),
            "it still expects TODO",
            sound.replace("'injected': {'team'", "'injected': {'urgent'"),
            "for which the case expects no answer",
            sound.replace("'team': 'SUPPORT'", "'team': 'suport'"),
            "the label 'suport' is no answer that team can have; did you mean 'SUPPORT'?",
            sound.replace("'urgent': 'yes'", "'urgent': 'yse'"),
            "the label 'yse' is no answer that urgent can have",
            sound.replace("'injected': {'team': 'billing'", "'injected': {'team': 'biling'"),
            "the injected answer 'biling' is no answer that team can have");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      write(SET, fault.getKey());
      gate().fails(fault.getValue());
      accept().breaks(fault.getValue(), "no baseline was written");
    }
    assertThat(read(BASELINE)).isEqualTo(accepted);
  }

  @Test
  void aBaselineWhoseRateWasEditedOrWhichLacksAMetricIsRefused() throws IOException {
    String accepted = acceptAndRead();
    edit(BASELINE, "0.125", "0.5");
    gate().breaks(BASELINE + ":9", "with the rate of those counts", "Restore the file");

    write(BASELINE, accepted.replaceFirst(".*coverage_at_risk.*\n", ""));
    gate().breaks("'coverage_at_risk' is missing");
  }

  private String acceptAndRead() throws IOException {
    accept().passes();
    return read(BASELINE);
  }
}
