package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.run.CrashGuards;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** However a diff is split, its merge has the reports and the verdict of one machine. */
@Tag("current-jackson")
class SplitDiffTest extends ImpactFixture {
  private static final String OFFER = "method=shop.Desk#offer";

  private FinishedGoal alike(String baseline, String... settings) throws IOException {
    return SplitRun.alike(this, baseline, settings);
  }

  @Test
  void segmentsSumsAndLimitsAreThoseOfTheWhole() throws IOException {
    alike(
            "log.csv",
            OFFER,
            "by=country",
            "sum=amount",
            "favourable=outcome:APPROVE",
            "truth=outcome:repaid",
            "maxChanged=100",
            "limits=total(fee) <= 1")
        .fails("total(fee) <= 1 is broken", "HU")
        .omits("MARKER");
  }

  @Test
  void causesAndConditionsAreThoseOfTheWhole() throws IOException {
    ShopClass gate =
        new ShopClass(
            "Gate",
            "public class Gate { public boolean opens(int score, String zone) { return zone.equals(\"EAST\") ? score >= 680 : !zone.equals(\"WEST\"); } }");
    String earlier = build(gate);
    String[] zones = {"WEST", "EAST", "NORTH", "EAST"};
    write(
        "in.jsonl",
        lines(800, n -> "{'score': %d, 'zone': '%s'}".formatted(600 + n / 4, zones[n % 4])));
    recordInputs("in.jsonl", "main.db", "method=shop.Gate#opens").passes();
    build(gate.with("680", "700"));

    alike("main.db", "method=shop.Gate#opens", earlier, "showValues=score")
        .fails("where 680 <= score < 700 && zone == 'EAST' (all 40 decisions there)", "Gate.java");
  }

  @Test
  void anApprovalHoldsOnlyWhileAllSlicesTogetherHaveItsAnswers() throws IOException {
    diff("log.csv", OFFER, "reason=agreed").passes();
    alike("log.csv", OFFER).passes().counts("50 same, 60 accepted");
    build(DESK.plus("int unused;"));
    alike("log.csv", OFFER, "since=2026-04-01").passes();

    build(DESK.with("? 12", "? country.equals(\"AT\") ? 13 : 12"));

    alike("log.csv", OFFER)
        .fails("approves other answers")
        .counts("50 same, 30 changed, 30 accepted");
  }

  @Test
  void aNameIsWrongOnlyIfNoSliceHasIt() throws IOException {
    build(
        new ShopClass(
            "Rates",
            "public class Rates { public Map<String, Integer> of(String key) { return Map.of(key, 1, \"all\", 2); } }"));
    write(
        "log.jsonl",
        lines(6, "{'state': {'key': 'k%1$d'}, 'answers': {'k%1$d': 1, 'all': 2}}"::formatted));

    alike("log.jsonl", "method=shop.Rates#of", "ignore=k2").passes();
    alike("log.jsonl", "method=shop.Rates#of", "ignore=k9", "renamed=a=b")
        .fails("solvi.ignore has 'k9'", "solvi.renamed has 'a=b'");
  }

  @Test
  void slicesThatMayNotReadEachOtherLearnWhichInputsWereNull() throws IOException {
    build(
        new ShopClass(
            "Border",
            "public class Border { public boolean ok(int n, String country) { return !\"KP\".equals(country); } }"));
    Files.createDirectory(module.resolve("logs"));
    String row = "{'state': {'n': 1%s}, 'answers': true}";
    write("logs/1.jsonl", lines(30, n -> row.formatted("")));
    write("logs/2.jsonl", lines(30, n -> row.formatted(n == 9 ? "" : ", 'country': 'HU'")));
    write("logs/3.jsonl", "");
    write("logs/4.jsonl", "started\n" + lines(30, n -> row.formatted(", 'country': 'PL'")));
    var cluster = new SplitRun(this, "logs", "method=shop.Border#ok");

    FinishedGoal merged = cluster.onACluster(3);

    assertThat(cluster.surveyRounds).isOne();
    merged
        .fails("only another part of the baseline has", "empty: 3.jsonl")
        .counts("60 same, 30 errors");
    SplitRun.assertAlike(merged, diff("logs", "method=shop.Border#ok"));
  }

  @Test
  void oneSurveyAnswersForAllTheInputsThatRowsLeaveOut() throws IOException {
    build(
        new ShopClass(
            "Form",
            "public class Form { public boolean ok(String a, String b, String c) { return a != null || b != null || c != null; } }"));
    String row = "{'state': {'a': '', 'b': '', 'c': ''}, 'answers': true}";
    // Each input is first left out in another batch of rows.
    Map<Integer, String> leftOut = Map.of(9, "'a': '', ", 1_609, "'b': '', ", 3_209, ", 'c': ''");
    write("log.jsonl", lines(3_300, n -> row.replace(leftOut.getOrDefault(n, "?"), "")));
    var cluster = new SplitRun(this, "log.jsonl", "method=shop.Form#ok");

    cluster.onACluster(1).passes("leave it out: a, b, c");

    assertThat(cluster.surveyRounds).isOne();
  }

  @Test
  void aMergeReadsNoBaseline() throws IOException {
    var run = new SplitRun(this, "log.csv", OFFER);
    Path[] tallies = {run.shard(1, 2), run.shard(2, 2)};
    Files.delete(module.resolve("log.csv"));

    run.merge(tallies).fails("60 of 110 decisions changed");
  }

  @Test
  void aDecisionThatEndedTheJvmBreaksTheMergeWhateverIsTolerated() throws IOException {
    var run = new SplitRun(this, "log.csv", OFFER, "maxChanged=100", "maxErrors=100");
    var tally = new SplitDiff.Tally(Slice.WHOLE, run.tallyOf(1), null);
    var crashed =
        new CrashGuards() {
          @Override
          public int crashedItems() {
            return 1;
          }
        };
    try (URLClassLoader loader = loader()) {
      ModuleLayout layout = nextLayout();
      var context =
          new GoalContext(
              layout,
              loader,
              Commands.NEUTRAL,
              Duration.ZERO,
              layout.target(),
              crashed,
              done -> {});
      SplitDiffGoal.run(context, new SplitDiff(run.diff, tally));
    }

    run.merge(run.tallyOf(1)).breaks("the JVM died 1 time");
  }

  @Test
  void aLimitOnTheNumberOfDecisionsIsRefused() throws IOException {
    new SplitRun(this, "log.csv", OFFER, "limit=5").merge().breaks("solvi.limit takes the first");
  }
}
