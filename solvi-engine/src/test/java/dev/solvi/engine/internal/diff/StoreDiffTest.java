package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreDiffTest extends DiffFixture {
  @ParameterizedTest
  @ValueSource(strings = {"main.db", "main.jsonl"})
  void anEditedThresholdFailsAndNamesItsStep(String store) throws Exception {
    recordLoans(store);
    diff(store).passes().counts("10 same");

    build(STRICTER);

    diff(store)
        .fails()
        .counts("8 same, 2 changed")
        .logs(
            "[ERROR] 2 of 10 decisions changed (" + store + ", newest 2025-03-10 12:00 UTC)",
            "[ERROR]   2  outcome  APPROVE -> REFER  outcome: code changed",
            "if intended: mvn solvi:accept -Dsolvi.reason='...'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"main.db", "main.jsonl"})
  void theBaselineAndItsFolderAreLeftAsTheyWere(String name) throws Exception {
    recordLoans("data/" + name);
    Path store = module.resolve("data").resolve(name);
    byte[] before = Files.readAllBytes(store);

    diff("data/" + name).passes();

    assertThat(store).hasBinaryContent(before);
    try (Stream<Path> files = Files.list(module.resolve("data"))) {
      assertThat(files).containsExactly(store);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"prod.db", "prod.jsonl", "prod.csv"})
  void aMissingBaselineIsNamedInFullAndNotCreated(String name) throws Exception {
    build(ShopClass.LOANS);

    diff(name).breaks().logs(module.resolve(name) + " does not exist", "mvn solvi:record");

    assertThat(module.resolve(name)).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"prod.db", "prod.jsonl", "prod.jsonl.gz", "prod.csv"})
  void anEmptyBaselineIsNamedInFullAndNoFlagExcusesIt(String name) throws Exception {
    build(ShopClass.LOANS);
    Path file = write(name, "");

    diff(name, "maxErrors=100", "minCount=0").breaks().logs(file.toString());
  }

  @Test
  void aFileThatIsNoStoreIsRefused() throws Exception {
    build(ShopClass.LOANS);
    Path notes = write("notes.txt", "Remember the milk, and also to export the decisions.");
    sql("other.db", "CREATE TABLE customers(name)");

    diff("notes.txt").breaks().logs(notes.toString());
    diff("other.db").breaks().logs(module.resolve("other.db") + " is empty, or not a solvi store");
    Files.createDirectory(module.resolve("none"));
    diff("none").breaks().says("has no files");
  }

  @Test
  void aStoreOfALaterFormatIsRefused() throws Exception {
    recordLoans("main.db");
    sql("main.db", "UPDATE solvi_store SET version = 3");

    diff("main.db").breaks().says("version 3", "version 2");
  }

  @Test
  void anEditedRowBreaksTheChainUnlessThatIsWaived() throws Exception {
    recordLoans("main.db");
    sql("main.db", "UPDATE solvi_decisions SET decided_at = 0 WHERE sequence IN (4, 7)");

    diff("main.db").fails().counts("10 same").says("record 4 does not match its hash");
    diff("main.db", "shard=2/2").fails().says("record 4");
    diff("main.db", "checkChain=false").passes().logs("[WARN] The baseline's hash chain was not");
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 10})
  void aDeletedRowIsMissed(int sequence) throws Exception {
    recordLoans("main.db");
    sql("main.db", "DELETE FROM solvi_decisions WHERE sequence = " + sequence);

    diff("main.db").fails().logs("record " + sequence + " is missing");
  }

  @Test
  void aChainMayStartAfterAPurge() throws Exception {
    recordLoans("main.db");
    sql("main.db", "DELETE FROM solvi_decisions WHERE sequence < 4");

    diff("main.db").passes().counts("7 same");
  }

  @Test
  void aStoreWhoseLastLineIsCutOffHasOneError() throws Exception {
    recordLoans("main.jsonl");
    String whole = read("main.jsonl");
    Files.writeString(module.resolve("main.jsonl"), whole.substring(0, whole.length() - 40));

    diff("main.jsonl").fails().counts("9 same, 1 errors").says(" 10)");
  }

  @Test
  void aStoreWhoseFirstLineIsCutOffIsStillAStore() throws Exception {
    recordLoans("main.jsonl");
    Files.writeString(module.resolve("tail.jsonl"), read("main.jsonl").substring(40));

    diff("tail.jsonl").fails().counts("9 same, 1 errors").says("(first: line 1)");
  }

  @Test
  void aNewQuestionIsListedAndFailsNothing() throws Exception {
    recordLoans("main.db");
    build(ShopClass.LOANS.plus("@Rule boolean senior(int age) { return age > 65; }"));

    diff("main.db").passes().counts("10 same").says("not compared: senior");
  }

  @Test
  void aRemovedQuestionIsAChange() throws Exception {
    recordLoans("main.db");
    build(ShopClass.LOANS.with("@Rule BigDecimal", "BigDecimal"));

    diff("main.db").fails().counts("10 changed").says("limit", "(not asked)");
  }

  @Test
  void aDecisionIsReRunAtItsOwnTime() throws Exception {
    build(
        ShopClass.LOANS.plus("@Rule int year(Clock clock) { return Year.now(clock).getValue(); }"));
    write("in.jsonl", "{'time': '2021-12-31T23:30:00-02:00', 'state': {'age': 30, 'score': 1}}");
    recordInputs("in.jsonl", "main.jsonl").passes();

    assertThat(read("main.jsonl")).contains("\"year\":{\"value\":2021");
    diff("main.jsonl").passes().counts("1 same");
  }

  @Test
  void anInputThatNoLongerFitsIsAnErrorAndNoChange() throws Exception {
    recordLoans("main.db");
    build(
        ShopClass.LOANS.with(
            "adult(int age) { return age >= 18;", "adult(UUID age) { return true;"));

    diff("main.db", "maxChanged=100").fails().counts("10 errors").says("does not fit its type");
  }

  @Test
  void anExternalFactComesFromTheRecordAndIsNeverCalled() throws Exception {
    ShopClass bureau =
        ShopClass.LOANS.plus("@Fact(external = true) int score() { throw new Error(); }");
    build(bureau);
    write("in.csv", "age,score\n30,610\n17,700\n");
    recordInputs("in.csv", "main.db").passes();
    diff("main.db").passes().counts("2 same");

    build(
        bureau
            .with("points(int score) { return score", "points(int debts) { return debts")
            .plus("@Fact(external = true) int debts() { throw new Error(); }"));

    diff("main.db").fails().counts("1 same, 1 errors").says("the external fact debts is needed");
  }

  @Test
  void aSystemsNameSurvivesTheRenamingOfItsClass() throws Exception {
    recordLoans("main.db");
    build(new ShopClass("Credit", ShopClass.LOANS.with("class Loans", "class Credit").text()));

    diff("main.db").passes().counts("10 same");
  }

  @Test
  void decisionsOfAnUnknownSystemAreErrorsUntilItIsNamed() throws Exception {
    recordLoans("main.db");
    build(ShopClass.LOANS.with("\"loans\"", "\"credit\""));

    diff("main.db")
        .fails()
        .counts("10 errors")
        .says("no code is known for the system loans", "-Dsolvi.name=loans");
    diff("main.db", "task=shop.Loans", "name=loans").passes().counts("10 same");
  }

  @Test
  void aRecordedMethodThatNothingNamesComesWithItsParameter() throws Exception {
    build(ShopClass.LOANS, ShopClass.POST);
    write("post.csv", "grams,zone\n100,home\n");
    recordInputs("post.csv", "main.db", QUOTE).passes();

    diff("main.db").fails().says("add -Dsolvi.method=shop.Post#quote");
    diff("main.db", QUOTE).passes();
  }

  @Test
  void aMethodIsClaimedByItsCaseFileAndNeverByARecord() throws Exception {
    recordLoans("main.db");
    build(ShopClass.LOANS, ShopClass.POST);
    write("post.csv", "grams,zone\n100,home\n");
    recordInputs("post.csv", "main.db", QUOTE, "append=true").passes();
    write("cases.json", "{'method': 'shop.Post#quote', 'cases': [{'name': 'a', 'state': {}}]}");

    diff("main.db").fails().counts("10 same, 1 errors");
    diff("main.db", "cases=cases.json").passes().counts("11 same");

    GoalResult inAReactor = diff("main.db", "reactor=true").counts("10 same, 1 filtered").outcome();
    assertThat(inAReactor.claimed()).containsExactly("loans");
    assertThat(inAReactor.unclaimed())
        .isEqualTo(List.of(new GoalResult.Share("shop.Post#quote", 1)));
  }

  @Test
  void aDecisionThatEndedAnEarlierJvmIsAnErrorByItsRecord() throws Exception {
    recordLoans("main.db");

    diff(item -> item == 2 ? "ran out of memory" : null, "main.db")
        .fails()
        .counts("9 same, 1 errors")
        .says("re-running it ran out of memory (first: record 3)");
  }
}
