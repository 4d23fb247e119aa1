package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.CaseRun;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.ReviewRequest;
import dev.solvi.engine.internal.worker.FinishedGoal;
import dev.solvi.engine.internal.worker.GoalRunner;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("current-jackson")
class ReviewTest extends ReviewFixture {
  @BeforeEach
  void changeTheCode() throws IOException {
    recordLoans("main.db");
    build(REVISED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"showValues=", "showValues=age,score"})
  void aReviewNeedsAllValues(String setting) throws IOException {
    make("main.db", 0, 40, setting).breaks().says("-Dsolvi.showValues=true");

    assertThat(pack()).doesNotExist();
  }

  @Test
  void aRareGroupIsDrawnBesideACommonOne() throws IOException {
    build(ShopClass.LOANS);
    write("in.jsonl", lines(300, n -> "{'age': 30, 'score': " + (n == 150 ? 600 : 700 + n) + "}"));
    recordInputs("in.jsonl", "many.jsonl").passes();
    build(REVISED);

    make("many.jsonl", 0, 4).passes().says("Drew 4 of 300 decisions", "from 2 of 2 groups");

    assertThat(items().findValuesAsText("score")).hasSize(4).containsOnlyOnce("600");
  }

  @Test
  void theSeedAloneDecidesTheOrderAndEachSideComesFirstInHalf() throws IOException {
    var pages = new ArrayList<String>();
    for (int[] run : new int[][] {{7, 1}, {7, 4}, {8, 1}}) {
      make("main.db", run[0], 4, "threads=" + run[1]).passes();
      pages.add(Files.readString(packed(".html")));
      assertThat(key().findValuesAsText("old")).containsExactlyInAnyOrder("A", "A", "B", "B");
      Files.delete(packed(".html"));
      Files.delete(packed(".key.json"));
    }

    assertThat(pages.get(0)).isEqualTo(pages.get(1)).isNotEqualTo(pages.get(2));
  }

  @Test
  void thePageNamesNoSideCauseOrRecord() throws IOException {
    make("main.db", 0, 40).passes().omits("610");

    assertThat(items()).hasSize(5);
    assertThat(items().toString()).doesNotContain("old", "new", "code changed", "record");
  }

  @Test
  void aLogsSpellingDoesNotGiveTheOldSideAway() throws IOException {
    build(ShopClass.POST);
    write(
        "log.jsonl",
        "{'state': {'grams': 600, 'zone': 'home'}, 'answers': {'lane': 'letter', 'price': '8.5'}}");

    make("log.jsonl", 0, 40, QUOTE).passes();

    assertThat(items().findValues("value"))
        .map(JsonWriter::compact)
        .containsExactlyInAnyOrder("\"LETTER\"", "\"PARCEL\"", "8.50", "9.00");
  }

  @Test
  void acceptedAndIgnoredChangesAreNotReviewed() throws IOException {
    make("main.db", 0, 40, "ignore=limit").passes().says("Drew 2 of 2");
    diff("main.db", "reason=intended").passes();

    make("main.db", 0, 40).passes().says("nothing to review");
  }

  @Test
  void aBaselineThatIsMissingOrBrokenMakesNoReview() throws Exception {
    sql("main.db", "UPDATE solvi_decisions SET record = replace(record, ':610', ':611')");

    make("none.db", 0, 40).breaks().says("none.db");
    make("main.db", 0, 40).breaks().says("no review was made");
    assertThat(pack()).doesNotExist();
  }

  @Test
  void eachKindOfVerdictIsCountedAndBecomesItsCase() throws IOException {
    make("main.db", 0, 40).passes();
    List<String> old = key().findValuesAsText("old");

    readBack(
            verdicts(
                "{'item': 1, 'choice': '%s'}, {'item': 2, 'choice': '%s'},"
                        .formatted(old.get(0), old.get(1).equals("A") ? "B" : "A")
                    + "{'item': 3, 'choice': 'both'}, {'item': 4, 'choice': 'neither'},"
                    + "{'item': 5, 'choice': null, 'note': 'later'}"))
        .passes()
        .says(
            "5 decisions in the review: 1 for the old answer, 1 for the new, 1 both, 1 neither, 1 open")
        .omits("score");

    assertThat(reviewedCases()).map(CaseRun.Case::ok).containsExactly(false, true, true, false);
    assertThat(reviewedCases().get(3).problems().toString()).contains("TODO");
    build(ShopClass.LOANS);
    assertThat(reviewedCases()).map(CaseRun.Case::ok).containsExactly(true, false, false, false);
  }

  @Test
  void byDefaultAReviewStaysOutOfWhatIsPublished() throws IOException {
    ModuleLayout layout = nextLayout();
    var making =
        new ReviewRequest.Making(
            new DiffRequests(module, "showValues=true").diff("main.db"), 0, 40, "mvn solvi:review");

    try (URLClassLoader loader = loader()) {
      var runner = new GoalRunner(layout, loader).withHtmlReport();
      runner.run(new ReviewRequest(making, null, null)).passes("with seed 0");
      runner
          .run(new ReviewRequest(making, null, layout.results().resolve("pack")))
          .breaks("CI servers publish");
    }

    assertThat(layout.reviews())
        .isDirectoryContaining("glob:**.key.json")
        .isDirectoryContaining("glob:**.html");

    assertThat(layout.isPublished(layout.reviews())).isFalse();
    assertThat(layout.results()).doesNotExist();
    assertThat(new ReviewRequest(making, null, null).isConfidential()).isTrue();
  }

  @Test
  void anExternalFactIsGivenAndNotAlsoAnInput() throws IOException {
    String bureau = "@Fact(external = true) int score() { throw new Error(); }";
    build(ShopClass.LOANS.plus(bureau));
    write("in.csv", "age,score\n30,610\n");
    recordInputs("in.csv", "bureau.db").passes();
    build(STRICTER.plus(bureau));
    make("bureau.db", 0, 40).passes();

    readBack(verdicts("{'item': 1, 'choice': 'both'}")).passes();

    assertThat(packed(".cases.json"))
        .content()
        .contains("\"state\": {\"age\": 30}, \"given\": {\"score\": 610}");
    assertThat(reviewedCases()).map(CaseRun.Case::ok).containsExactly(true);
  }

  @Test
  void anExceptionIsAnAnswerToo() throws IOException {
    build(ShopClass.POST.with("{ return grams / 100; }", "{ return 100 / (grams - 600); }"));
    write("log.jsonl", "{'state': {'grams': 600, 'zone': 'home'}, 'answers': {'lane': 'PARCEL'}}");
    make("log.jsonl", 0, 40, QUOTE).passes();

    readBack(verdicts("{'item': 1, 'choice': 'both'}")).passes();

    assertThat(packed(".cases.json")).content().contains("ArithmeticException");
    assertThat(reviewedCases()).map(CaseRun.Case::ok).containsExactly(true);
  }

  @Test
  void laterVerdictsReplaceTheCasesUnlessThoseWereEdited() throws IOException {
    make("main.db", 0, 40).passes();
    readBack(verdicts("{'item': 1, 'choice': 'neither'}")).passes();
    Path more = verdicts("{'item': 1, 'choice': 'neither'}, {'item': 2, 'choice': 'both'}");
    readBack(more).passes();
    assertThat(reviewedCases()).hasSize(2);

    String edited = Files.readString(packed(".cases.json")).replace("TODO", "DECLINE");
    Files.writeString(packed(".cases.json"), edited);

    readBack(more).breaks().says("has been edited, so no case was written");
    assertThat(packed(".cases.json")).hasContent(edited);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                 | has no verdict yet
          {'item': 6, 'choice': 'A'}                         | there is no item 6
          {'choice': 'A'}                                    | needs the number of its "item"
          {'item': 1, 'choice': 'old'}                       | must be A, B, both or neither
          {'item': 1, 'choise': 'A'}                         | unknown key "choise"
          {'item': 1, 'choice': 'A'}, {'item': 1, 'choice': 'B'} | has two verdicts
          {'item': 1                                         | verdicts.json:1:
          """)
  void faultyVerdictsAreRefusedAndWriteNothing(String list, String why) throws IOException {
    make("main.db", 0, 40).passes();

    readBack(verdicts(list)).breaks().logs(why);

    assertThat(pack()).isDirectoryNotContaining("glob:**.cases.json");
  }

  @Test
  void aWrongEditedOrLostKeyIsNamed() throws IOException {
    make("main.db", 0, 40).passes();
    Path verdicts = verdicts("{'item': 1, 'choice': 'A'}");
    Path key = packed(".key.json");
    String text = Files.readString(key);

    readBack(key).breaks().says("is not the file that the review page saves");
    Files.writeString(key, text.replace("\"old\": \"A\"", "\"old\": \"B\""));
    readBack(verdicts).breaks().says("has been edited");
    Files.writeString(key, text.replace("\"version\": 1", "\"version\": 2"));
    readBack(verdicts).breaks().says("format version 2", "reads version 1");
    Files.delete(key);
    readBack(verdicts).ends(GoalResult.Verdict.UNMATCHED).says("Name it in solvi.key");

    make("main.db", 0, 40).passes();
    readBack(verdicts).passes();
  }

  private JsonNode items() throws IOException {
    return JsonReader.parse(FinishedGoal.dataOf(Files.readString(packed(".html")))).path("items");
  }

  private JsonNode key() throws IOException {
    return JsonReader.parse(Files.readString(packed(".key.json")));
  }

  private Path verdicts(String list) throws IOException {
    String id = key().path("review").asText();
    return write(
        "verdicts.json", "{'version': 1, 'review': '%s', 'verdicts': [%s]}".formatted(id, list));
  }
}
