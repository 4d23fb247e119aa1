package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.worker.FinishedGoal;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AcceptTest extends DiffFixture {
  private static final String FILE = "solvi-accepted.json";
  private static final String FEE = "method=shop.Fees#fee";
  private static final String WIDE = "lets any change of that kind and size pass";
  private static final ShopClass GENEROUS = STRICTER.with("score * 5L", "score * 5L + score / 650");

  @BeforeEach
  void twoOfTenDecisionsChange() throws IOException {
    recordLoans("main.jsonl");
    build(STRICTER);
  }

  @Test
  void aDiffAloneAcceptsNothing() throws Exception {
    diff("main.jsonl").fails();

    assertThat(module.resolve(FILE)).doesNotExist();
  }

  @Test
  void acceptedChangesPassAndShowTheirReason() throws Exception {
    accept("Risk committee").logs("Wrote 1 kind of change to " + FILE);

    diff("main.jsonl").passes().counts("8 same, 2 accepted").says("REFER  Risk committee");
  }

  @Test
  void theFileIsSortedAndEachEntryKeepsItsReason() throws Exception {
    accept("first");
    build(GENEROUS);
    accept("second");
    accept("third").says("There is no new change to accept");

    assertThat(read(FILE).replace('"', '\''))
        .isEqualTo(
            """
            {
              'version': 1,
              'accepted': [
                {'system': 'loans', 'question': 'limit', 'old': '(number)', 'new': 'up', \
            'causes': ['limit: code'], 'maxCount': 1, 'maxShift': 1, 'reason': 'second'},
                {'system': 'loans', 'question': 'outcome', 'old': 'APPROVE', 'new': 'REFER', \
            'causes': ['outcome: code'], 'maxCount': 2, 'reason': 'first'}
              ]
            }
            """);
  }

  @Test
  void anotherKindOfChangeStillFails() throws Exception {
    accept("intended");
    build(GENEROUS);

    diff("main.jsonl").fails().counts("7 same, 1 changed, 2 accepted");
  }

  @Test
  void theSameChangeByAnotherCauseStillFails() throws Exception {
    accept("intended");
    build(ShopClass.LOANS.with("score / 10", "score / 10 - 1"));

    diff("main.jsonl").fails().counts("9 same, 1 changed");
  }

  @Test
  void anEntrySurvivesLinesThatMove() throws Exception {
    accept("intended");
    build(STRICTER.with("@Fact", "\n\n@Fact"));

    diff("main.jsonl").passes();
  }

  @Test
  void theListOfChangesHasThoseOfAnEntryOnlyOnceItIsExceeded() throws Exception {
    accept("intended");
    assertThat(diff("main.jsonl").file("diff.jsonl")).isEmpty();

    build(ShopClass.LOANS.with(">= 60", ">= 63"));
    assertThat(
            diff("main.jsonl")
                .file("diff.jsonl")
                .lines()
                .map(line -> JsonReader.parse(line).path("record").asInt()))
        .containsExactly(5, 6, 7);
  }

  @Test
  void changesBeyondTheCountFailUntilTheyAreAcceptedToo() throws Exception {
    accept("intended");
    build(ShopClass.LOANS.with(">= 60", ">= 63"));

    diff("main.jsonl").fails().counts("7 same, 3 changed").says("2 changes, not 3");
    accept("wider");
    diff("main.jsonl").passes().counts("7 same, 3 accepted");
  }

  @Test
  void aShiftBeyondTheBoundFails() throws Exception {
    build(GENEROUS);
    accept("intended");
    build(GENEROUS.with("score / 650", "score / 650 * 1000"));

    diff("main.jsonl").fails().says("accepts a shift of 1, not 1000");
  }

  @Test
  void aStaleEntryIsFlaggedOnlyByADiffThatSawEverything() throws Exception {
    accept("intended");
    build(ShopClass.LOANS);

    diff("main.jsonl").passes().logs("[WARN] " + FILE + " has a stale entry", "APPROVE -> REFER");
    diff("main.jsonl", "shard=1/2").passes().omits("stale");
  }

  @Test
  void noEntryIsStaleWhileDecisionsCannotBeRerun() throws Exception {
    accept("intended");
    write("log.jsonl", "{'state': {'age': 30, 'score': 1}, 'answers': {'limit': 5}}\noops");

    diff("log.jsonl").fails().omits("stale");
    diff("log.jsonl", "maxErrors=50").passes().says("stale");
  }

  @Test
  void anEntryWithoutACauseIsCalledWideAndIsNotStaleBesideTheEarlierBuild() throws Exception {
    String against = raiseAFee();

    diff("log.jsonl", FEE, "reason=dearer").passes().logs(WIDE);
    diff("log.jsonl", FEE).passes().logs(WIDE);
    diff("log.jsonl", FEE, against)
        .fails()
        .says("only a diff without solvi.against")
        .omits("stale")
        .omits(WIDE);
  }

  @Test
  void anEntryWithACauseAsksForTheEarlierBuild() throws Exception {
    String against = raiseAFee();

    diff("log.jsonl", FEE, against, "reason=dearer").passes().omits(WIDE);
    diff("log.jsonl", FEE, against).passes().omits("[WARN]");
    diff("log.jsonl", FEE).fails().says("set as it was for accept").omits("stale").omits(WIDE);
  }

  @Test
  void nothingIsAcceptedFromABrokenBaseline() throws Exception {
    write("main.jsonl", read("main.jsonl").replace("\"age\":20", "'age':21"));

    diff("main.jsonl", "reason=intended").breaks().says("nothing was accepted", "record 4");

    assertThat(module.resolve(FILE)).doesNotExist();
  }

  @Test
  void errorsCannotBeAccepted() throws Exception {
    write("log.jsonl", "{'state': {'age': 30, 'score': 1}, 'answers': {'limit': 4}}\noops");

    diff("log.jsonl", "reason=intended").fails().says("Wrote 1 kind", "cannot be accepted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void aFileEditedByHandOnWindowsIsRead(Charset charset) throws Exception {
    accept("Zürich");
    String edited =
        read(FILE)
            .replace("}\n  ]", "}, // more to come\n  ]")
            .replace(": 2,", ": 2.0,")
            .replace("\n", "\r\n");
    Files.writeString(module.resolve(FILE), "\uFEFF" + edited, charset);

    diff("main.jsonl").passes().says("Zürich");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'maxCount': 2 | 'maxCont': 2            | :4  unknown key "maxCont"
          'maxCount': 2 | 'maxCount': 'all'       | :4  "maxCount" must be a whole number
          'maxCount': 2 | 'maxCount': -1          | :4  "maxCount" must be a whole number
          'maxCount': 2 | 'maxCount': 18446744073709551618 | :4  "maxCount" must be a whole number
          'maxCount': 2 | 'maxCount': 2.5         | :4  "maxCount" must be a whole number
          'intended'    | ' '                     | :4  "reason" must be a text
          'version': 1  | 'version': 2            | :2  the file has format version 2
          'accepted'    | 'acepted'               | :3  expected
          'version': 1  | <<<<<<< HEAD            | :2  not valid JSON
          """)
  void aFaultyFileIsRefusedAtItsLine(String from, String to, String error) throws Exception {
    accept("intended");
    write(FILE, read(FILE).replace('"', '\'').replace(from, to));

    diff("main.jsonl").breaks().logs(FILE + error);
  }

  /** Returns the setting that names the build from before. */
  private String raiseAFee() throws IOException {
    var fees =
        new ShopClass(
            "Fees", "public class Fees { public int fee(int kilos) { return kilos * 2; } }");
    String against = build(fees);
    build(fees.with("* 2", "* 3"));
    write("log.jsonl", "{'state': {'kilos': 2}, 'answers': {'fee': 4}}");
    return against;
  }

  private FinishedGoal accept(String reason) throws IOException {
    return diff("main.jsonl", "reason=" + reason).passes();
  }
}
