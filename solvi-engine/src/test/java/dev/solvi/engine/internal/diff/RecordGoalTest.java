package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.run.CrashGuard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordGoalTest extends DiffFixture {
  @Test
  void bareStatesLogLinesAndCsvAreAllInputs() throws Exception {
    build(ShopClass.LOANS);
    write("in.jsonl", "{'age': 30, 'score': 600}\n{'state': {'age': 30, 'score': 610}}\n");
    write("in.csv", "age,score,clerk\n30,600,7\n30,610,7\n");

    recordInputs("in.jsonl", "a.db").passes().says("Recorded 2 decisions of loans in a.db");
    recordInputs("in.csv", "b.db").passes().says("Recorded 2 decisions", "clerk");

    build(STRICTER);
    diff("a.db").counts("2 changed");
    diff("b.db").counts("2 changed");
  }

  @Test
  void aDiffTellsWhichVersionMadeMostOfTheChangedDecisions() throws Exception {
    build(ShopClass.LOANS);
    write("a.csv", "age,score\n30,600\n30,700\n30,710\n30,720\n");
    write("b.csv", "age,score\n30,600\n30,610\n");
    recordAs("git:aaaaaaa", "a.csv");
    recordAs("git:bbbbbbb", "b.csv");
    assertThat(diff("main.db").outcome().changedIn()).isEmpty();

    build(STRICTER);

    assertThat(diff("main.db").outcome().changedIn()).isEqualTo("git:bbbbbbb");
  }

  @Test
  void acceptedChangesAskForNoEarlierBuild() throws Exception {
    build(ShopClass.LOANS);
    write("a.csv", "age,score\n30,600\n");
    recordAs("git:aaaaaaa", "a.csv");
    build(STRICTER);
    diff("main.db", "reason=intended").passes();

    assertThat(diff("main.db").passes().outcome().changedIn()).isEmpty();
  }

  private void recordAs(String version, String inputs) throws Exception {
    var requests = new DiffRequests(module, "append=true");
    run(requests.recording(inputs, "main.db").noting(version), CrashGuard.NONE).passes();
  }

  @ParameterizedTest
  @ValueSource(strings = {"main.db", "main.jsonl"})
  void anExistingStoreIsAddedToOnlyOnRequest(String store) throws Exception {
    recordLoans(store);

    recordInputs("inputs.jsonl", store).breaks().says("already exists", "-Dsolvi.append");
    recordInputs("inputs.jsonl", store, "append=true").passes();

    diff(store).passes().counts("20 same");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out/main.db", "out/main.jsonl"})
  void oneBadRowLeavesNothingBehind(String store) throws Exception {
    build(ShopClass.POST);
    write("in.csv", "grams,zone\n" + lines(600, n -> n == 500 ? "heavy,home" : n + ",home"));

    recordInputs("in.csv", store, QUOTE).breaks().says("1 of 600 rows", "line 501");

    assertThat(module.resolve("out")).doesNotExist();
  }

  @Test
  void theLogThatAKilledWriterLeftOfADeletedStoreIsNotReplayedIntoANewOne() throws Exception {
    recordLoans("main.db");
    Path store = module.resolve("main.db");
    Path log = module.resolve("main.db-wal");
    byte[] left;
    try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + store);
        Statement statement = writer.createStatement()) {
      statement.execute("DELETE FROM solvi_decisions");
      left = Files.readAllBytes(log);
    }
    Files.delete(store);
    Files.write(log, left);

    recordInputs("inputs.jsonl", "main.db").passes();

    diff("main.db").passes().counts("10 same");
  }

  @Test
  void oneBadRowAddsNothingToAStore() throws Exception {
    recordLoans("main.jsonl");
    String before = read("main.jsonl");
    write("more.jsonl", read("inputs.jsonl") + "{");

    recordInputs("more.jsonl", "main.jsonl", "append=true").breaks();

    assertThat(read("main.jsonl")).isEqualTo(before);
  }

  @Test
  void inputsThatGiveNoAnswersMakeNoBaseline() throws Exception {
    build(ShopClass.LOANS);
    write("none.jsonl", "\n");
    write("misnamed.jsonl", "{'years': 30, 'rating': 600}");

    recordInputs("none.jsonl", "main.db").breaks().says("has no rows");
    recordInputs("misnamed.jsonl", "main.db").breaks().says("every row threw or abstained");

    assertThat(module.resolve("main.db")).doesNotExist();
  }

  @Test
  void aTableWithoutAColumnForAnInputIsRefusedUnlessItHasAnEmptyOne() throws Exception {
    build(
        ShopClass.POST.plus(
            "public int rate(int grams, Optional<String> coupon) { return coupon.isPresent() ? 0 : grams; }"));
    write("misspelt.csv", "grams,cupon\n5,FREE\n");
    write("empty.csv", "grams,coupon\n5,\n");

    recordInputs("misspelt.csv", "main.db", "method=shop.Post#rate")
        .breaks()
        .says("misspelt.csv has no column for coupon, and nothing reads cupon");
    assertThat(module.resolve("main.db")).doesNotExist();
    recordInputs("empty.csv", "main.db", "method=shop.Post#rate").passes();
  }

  @Test
  void anExceptionIsRecordedAsADecision() throws Exception {
    build(ShopClass.POST);
    write("in.jsonl", "{'grams': 1, 'zone': 'home'}\n{'grams': 1, 'zone': null}");
    recordInputs("in.jsonl", "main.db", QUOTE).passes().says("1 of them threw");
    diff("main.db", QUOTE).passes().counts("2 same");

    build(ShopClass.POST.with("zone.equals(\"abroad\")", "\"abroad\".equals(zone)"));

    diff("main.db", QUOTE)
        .groups("1 (throws): java.lang.NullPointerException -> (not asked) [unknown]");
  }

  @Test
  void anAbsentANullAndAnEmptyInputStayApart() throws Exception {
    build(
        ShopClass.POST.plus("public String echo(Map<String, Object> all) { return all + \"\"; }"));
    write("in.jsonl", "{}\n{'promo': null}\n{'promo': ''}\n{'promo': 40.00}");

    recordInputs("in.jsonl", "main.jsonl", "method=shop.Post#echo").passes();

    assertThat(read("main.jsonl")).contains("\"{}\"", "{promo=null}", "{promo=}", "{promo=40.00}");
    diff("main.jsonl", "method=shop.Post#echo").passes().counts("4 same");
  }

  @Test
  void aStoreIsNotTakenForInputsNorInputsForAStore() throws Exception {
    recordLoans("main.db");
    byte[] inputs = Files.readAllBytes(module.resolve("inputs.jsonl"));

    recordInputs("main.db", "other.db").breaks().says("not a store");
    recordInputs("inputs.jsonl", "inputs.jsonl", "append=true").breaks();

    assertThat(module.resolve("inputs.jsonl")).hasBinaryContent(inputs);
  }

  @ParameterizedTest
  @ValueSource(strings = {"main.csv", "main.json", "main.log"})
  void aStoreMayNotBeNamedLikeALogOrAnExport(String store) throws Exception {
    recordLoans("main.db");

    recordInputs("inputs.jsonl", store).breaks().logs(module.resolve(store) + " cannot be a store");
  }
}
