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

    assertThat(read(FILE).replace('"', '\'').replaceAll("'[0-9a-f-]{16,}'", "#"))
        .isEqualTo(
            """
            {
              'version': 2,
              'accepted': [
                {'system': 'loans', 'question': 'limit', 'old': '(number)', 'new': 'up', \
            'count': 1, 'causes': ['limit: code'], 'reason': 'second', \
            'logic': #, 'of': 2, 'through': 10, 'baseline': #, 'answers': #},
                {'system': 'loans', 'question': 'outcome', 'old': 'APPROVE', 'new': 'REFER', \
            'count': 2, 'causes': ['outcome: code'], 'reason': 'first', \
            'logic': #, 'of': 2, 'through': 10, 'baseline': #, 'answers': #}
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
  void theListOfChangesHasThoseOfAnEntryOnlyOnceItsAnswersAreOthers() throws Exception {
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
  void furtherChangesFailUntilTheyHaveAReasonToo() throws Exception {
    accept("intended");
    String approved = read(FILE);
    build(ShopClass.LOANS.with(">= 60", ">= 63"));

    diff("main.jsonl").fails().counts("7 same, 3 changed").says("approves other answers, in 2");
    diff("main.jsonl", "accept=diff").fails("say why the changes are intended");
    assertThat(read(FILE)).isEqualTo(approved);
    accept("wider");
    diff("main.jsonl").passes().counts("7 same, 3 accepted").says("wider");
  }

  @Test
  void someGroupsCanBeAcceptedAndADecisionThatIsInAnotherTooStaysRed() throws Exception {
    build(STRICTER.with("score * 5L", "score == 600 ? 1 : score * 5L"));

    diff("main.jsonl", "reason=agreed", "only=outcome:approve:refer")
        .passes()
        .says("Not accepted: 1 decision");
    diff("main.jsonl").fails().counts("8 same, 1 changed, 1 accepted");
    build(STRICTER);
    diff("main.jsonl").passes().counts("8 same, 2 accepted");
  }

  @Test
  void aChosenGroupThatTheDiffLacksIsAnError() throws Exception {
    diff("main.jsonl", "reason=agreed", "only=loans:outcome:REFER,outcome:DECLINE")
        .breaks("solvi.only has outcome:DECLINE, which is no group");

    assertThat(module.resolve(FILE)).doesNotExist();
  }

  @Test
  void anEntryThatIsDeletedByHandLeavesItsGroupRed() throws Exception {
    build(GENEROUS);
    accept("intended");
    write(FILE, read(FILE).replaceFirst(".*\"limit\".*\n", ""));

    diff("main.jsonl").fails().counts("7 same, 1 changed, 2 accepted");
  }

  @Test
  void aFilteredAcceptTakesOnlyTheGroupsThatItShows() throws Exception {
    build(GENEROUS);
    diff("main.jsonl", "reason=intended", "limit=5").passes();

    diff("main.jsonl").fails().counts("7 same, 1 changed, 2 accepted");
  }

  @Test
  void anEntryThatNoChangeMatchesIsFlaggedOnlyByADiffThatSawEverything() throws Exception {
    accept("intended");
    write(
        "log.jsonl",
        "{'state': {'age': 30, 'score': 1}, 'answers': {'outcome': 'REFER', 'limit': 5}}\n{'oops");

    diff("log.jsonl").fails().omits("stale");
    diff("log.jsonl", "maxErrors=50", "shard=1/2").passes().omits("stale");
    diff("log.jsonl", "maxErrors=50").passes().logs("[WARN] " + FILE + " has a stale entry");
  }

  @Test
  void entriesThatFailAlikeShareAWarning() throws Exception {
    build(GENEROUS);
    accept("intended");
    write(
        "log.jsonl",
        "{'state': {'age': 30, 'score': 1}, 'answers': {'outcome': 'REFER', 'limit': 5}}");

    assertThat(diff("log.jsonl").passes().says("limit (number) -> up", "APPROVE -> REFER").log())
        .containsOnlyOnce("has a stale entry");
  }

  @Test
  void theEntriesOfASystemThatTheBaselineLacksAreKept() throws Exception {
    accept("intended");
    build(STRICTER, ShopClass.POST);
    write(
        "post.jsonl",
        "{'state': {'grams': 1, 'zone': 'home'}, 'answers': {'lane': 'PARCEL', 'price': 0}}");

    diff("post.jsonl", QUOTE, "reason=lighter").passes();

    diff("main.jsonl").passes().counts("8 same, 2 accepted").says("has entries for shop.Post");
  }

  @Test
  void anEntryOfVersion1CoversNothingUntilItIsBoundWithItsReason() throws Exception {
    build(GENEROUS.with("score / 650", "score / 650 * 9"));
    write(
        FILE,
        """
        {'version': 1, 'accepted': [
          {'system': 'loans', 'question': 'outcome', 'old': 'APPROVE', 'new': 'REFER',
           'causes': ['outcome: code'], 'maxCount': 2, 'reason': 'committee'},
          {'system': 'loans', 'question': 'limit', 'old': '(number)', 'new': 'up',
           'causes': ['limit: code'], 'maxCount': 1, 'maxShift': 1, 'reason': 'rounding'}]}
        """);

    diff("main.jsonl").fails().counts("7 same, 3 changed").says("version 1, which cover nothing");
    diff("main.jsonl", "accept=diff").fails("dropped what no longer matches: loans limit");

    assertThat(read(FILE)).contains("\"version\": 2").doesNotContain("maxCount", "rounding");
    diff("main.jsonl").counts("7 same, 1 changed, 2 accepted").says("committee").omits("version 1");
  }

  @Test
  void nothingIsAcceptedFromABrokenBaseline() throws Exception {
    write("main.jsonl", read("main.jsonl").replace("\"age\":20", "'age':21"));

    diff("main.jsonl", "reason=intended").breaks().says("nothing was accepted", "record 4");

    assertThat(module.resolve(FILE)).doesNotExist();
  }

  @Test
  void errorsCannotBeAccepted() throws Exception {
    write(
        "log.jsonl",
        "{'state': {'age': 30, 'score': 1}, 'answers': {'outcome': 'REFER', 'limit': 4}}\n{'oops");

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
          'count': 2    | 'cont': 2               | :4  unknown key "cont"
          'count': 2    | 'count': 'all'          | :4  "count" must be a whole number
          'count': 2    | 'count': -1             | :4  "count" must be a whole number
          'count': 2    | 'count': 18446744073709551618 | :4  "count" must be a whole number
          'count': 2    | 'count': 2.5            | :4  "count" must be a whole number
          'answers': '  | 'answers': '*           | :4  "answers" must be a digest
          'intended'    | ' '                     | :4  "reason" must be a text
          'version': 2  | 'version': 3            | :2  the file has format version 3
          'accepted'    | 'acepted'               | :3  expected
          'version': 2  | <<<<<<< HEAD            | :2  not valid JSON
          """)
  void aFaultyFileIsRefusedAtItsLine(String from, String to, String error) throws Exception {
    accept("intended");
    write(FILE, read(FILE).replace('"', '\'').replace(from, to));

    diff("main.jsonl").breaks().logs(FILE + error);
  }

  private FinishedGoal accept(String reason) throws IOException {
    return diff("main.jsonl", "reason=" + reason).passes();
  }
}
