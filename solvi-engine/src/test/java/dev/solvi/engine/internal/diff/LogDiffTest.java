package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Baselines that teams already have: JSON Lines logs and CSV exports. */
class LogDiffTest extends DiffFixture {
  private static final String SAME =
      "{'state': {'grams': 200, 'zone': 'home'}, 'answers': {'lane': 'LETTER', 'price': 3.0}}\n";
  private static final String CHANGED =
      "{'state': {'grams': 600, 'zone': 'Zürich'}, 'answers': {'lane': 'LETTER', 'price': 9}}\n";
  private static final ShopClass DATED =
      ShopClass.POST.plus(
          "public int year(int grams, Clock clock) { return Year.now(clock).getValue(); }");

  @BeforeEach
  void buildThePostOffice() throws IOException {
    build(DATED);
  }

  @Test
  void aChangeWithoutStepsHasAnUnknownCauseAndSaysHowToGetIt() throws Exception {
    write("log.jsonl", SAME + CHANGED);

    diff("log.jsonl", QUOTE)
        .fails()
        .counts("1 same, 1 changed")
        .groups("1 lane: LETTER -> PARCEL [unknown]")
        .says("cause unknown", "-Dsolvi.against=");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false"})
  void aLogFromWindowsIsTheSameAsAClean(Charset charset, boolean marked) throws Exception {
    String text = (SAME + "\n" + CHANGED).replace('\'', '"').replace("\n", "\r\n");
    Files.writeString(module.resolve("log.jsonl"), (marked ? "\uFEFF" : "") + text, charset);

    diff("log.jsonl", QUOTE, "showValues=zone")
        .counts("1 same, 1 changed")
        .says("line 3: {", "Zürich");
  }

  @Test
  void aCommentIsNoDecision() throws Exception {
    write("log.jsonl", "// exported on Monday\n" + SAME);

    diff("log.jsonl", QUOTE).passes().counts("1 same");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[\n  {'state': {}}\n]", "[{'state': {}}]", "{\n  'state': {}\n}"})
  void aJsonDocumentIsRefusedWithTheWayToConvertIt(String document) throws Exception {
    write("log.json", document);

    diff("log.json", QUOTE).breaks().says("one JSON object a line", "jq -c");
    recordInputs("log.json", "main.db", QUOTE).breaks().says("one JSON object a line");
  }

  @Test
  void aLogMayBeGzipped() throws Exception {
    Files.write(module.resolve("log.jsonl.gz"), gzip(SAME + CHANGED));

    diff("log.jsonl.gz", QUOTE).counts("1 same, 1 changed");
  }

  @Test
  void aGzipThatIsCutOffFails() throws Exception {
    byte[] whole = gzip(SAME.repeat(3));
    Files.write(module.resolve("late.jsonl.gz"), Arrays.copyOf(whole, whole.length - 4));
    Path early = Files.write(module.resolve("early.jsonl.gz"), Arrays.copyOf(whole, 12));
    Path csv = Files.write(module.resolve("early.csv.gz"), Arrays.copyOf(whole, 12));

    diff("late.jsonl.gz", QUOTE).fails().says("the gzip data is cut off");
    diff("early.jsonl.gz", QUOTE).breaks().logs(early + ": the gzip data is cut off");
    diff("early.csv.gz", QUOTE).breaks().logs(csv + ": the gzip data is cut off");
  }

  @Test
  void aCutOffLastLineIsAnErrorAndTheRestIsCompared() throws Exception {
    write("log.jsonl", SAME + CHANGED + SAME.substring(0, 30));

    diff("log.jsonl", QUOTE)
        .counts("1 same, 1 changed, 1 errors")
        .says("the line is cut off", "(first: line 3)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'state': {'grams': 1, 'grams': 2}, 'answers': {'price': 0}}    | distinct keys
          {'state': {'grams': 1.5, 'zone': ''}, 'answers': {'price': 0}}  | the input grams
          {'state': {'zone': ''}, 'answers': {'price': 0}}                | the input grams
          {'state': {'grams': 1, 'zone': ''}}                             | solvi.answersPointer
          {'state': {'grams': 1, 'zone': ''}, 'answers': {}}              | solvi.answersPointer
          {'request': {'grams': 1, 'zone': ''}, 'answers': {'price': 0}}  | solvi.statePointer
          [1, 2]                                                          | solvi.statePointer
          """)
  void aBadLineIsAnErrorThatNamesItsCause(String line, String cause) throws Exception {
    write("log.jsonl", line + "\n" + SAME);

    diff("log.jsonl", QUOTE).fails().counts("1 same, 1 errors").logs(cause, "(first: line 1)");
  }

  @Test
  void aLineThatIsTooDeepOrTooLargeIsRefusedByItsLimit() throws Exception {
    String deep = SAME.replace("'home'", "[".repeat(5000) + "]".repeat(5000));
    String large = SAME.replace("home", "x".repeat(18 << 20));
    write("log.jsonl", deep + large + SAME);

    diff("log.jsonl", QUOTE).fails().counts("1 same, 2 errors").says("200", "16 MB");
  }

  @Test
  void aClassNameInAStateIsPlainData() throws Exception {
    write("log.jsonl", SAME.replace("'grams'", "'@class': 'java.lang.Thread', 'grams'"));

    diff("log.jsonl", QUOTE).passes();
  }

  @Test
  void pointersFindThePartsOfAnotherShape() throws Exception {
    write(
        "app.log",
        """
        {'at': {'ms': 1609459200000}, 'req': {'body': {'grams': 1}}, 'res': 2021}
        {'at': {'ms': 1650000000}, 'req': {'body': '{\\'grams\\': 1}'}, 'res': {'year': 2022}}
        """);

    diff(
            "app.log",
            "method=shop.Post#year",
            "statePointer=/req/body",
            "answersPointer=/res",
            "timePointer=/at/ms")
        .passes()
        .counts("2 same");
    diff("app.log", QUOTE, "statePointer=req.body").breaks().says("must be a JSON pointer");
  }

  @Test
  void codeThatReadsAClockNeedsTheDecisionsTime() throws Exception {
    write(
        "log.jsonl",
        """
        {'timestamp': '2021-06-01T00:00:00Z', 'state': {'grams': 1}, 'answers': 2021}
        {'state': {'grams': 1}, 'answers': 2021}
        """);

    diff("log.jsonl", "method=shop.Post#year").counts("1 same, 1 errors").says("timePointer");
  }

  @Test
  void aFilterFindsABareAnswerByItsQuestion() throws Exception {
    write("log.jsonl", "{'time': 1609459200, 'state': {'grams': 1}, 'answers': 2021}");

    diff("log.jsonl", "method=shop.Post#year", "question=year").passes().counts("1 same");
  }

  @Test
  void aFilterByTimeDoesNotPassOverLinesWithoutOne() throws Exception {
    write("log.jsonl", SAME);

    diff("log.jsonl", QUOTE, "since=2020-01-01").fails().says("no time to filter by");
  }

  @ParameterizedTest
  @ValueSource(strings = {QUOTE, "task=shop.Loans"})
  void aLogWhoseAnswersAreAllOfOtherNamesFails(String subject) throws Exception {
    build(ShopClass.POST, ShopClass.LOANS);
    write("log.jsonl", "{'state': {'grams': 1, 'zone': '', 'age': 1}, 'answers': {'cost': 0}}");

    diff("log.jsonl", subject).fails();
  }

  @Test
  void anExceptionThatComesIsOneChange() throws Exception {
    write("log.jsonl", SAME);
    build(ShopClass.POST.with("grams / 100", "grams / (grams - 200)"));

    diff("log.jsonl", QUOTE)
        .fails()
        .groups("1 (throws): (not asked) -> java.lang.ArithmeticException [unknown]");
  }

  @Test
  void aLogGoesToTheOnlySubjectOrAsksForOne() throws Exception {
    write(
        "log.jsonl",
        "{'state': {'age': 30, 'score': 700}, 'answers': {'outcome': 'approve', 'limit': 3500}}");
    diff("log.jsonl").breaks().says("-Dsolvi.method=");

    build(ShopClass.LOANS);
    diff("log.jsonl").passes();
  }

  @Test
  void anExportIsComparedByItsColumns() throws Exception {
    write(
        "export.csv",
        """
        Grams;Zone;Clerk;Lane;Price;decided_at
        200;home;7;letter;3,00;2025-03-01 09:00:00+01
        600;home;7;letter;9,00;2025-03-02 09:00:00+01
        many;home;7;letter;3,00;2025-03-01 09:00:00+01
        """);

    diff("export.csv", QUOTE, "ignore=clerk")
        .counts("1 same, 1 changed, 1 errors")
        .groups("1 lane: LETTER -> PARCEL [unknown]")
        .says("newest 2025-03-02 08:00 UTC", "(first: line 4)");
  }

  @Test
  void anExportsNumberWithTwoReadingsNeedsTheSetting() throws Exception {
    write("export.csv", "grams;zone;lane;price\n200;home;LETTER;3,000\n");

    diff("export.csv", QUOTE).fails().says("price", "solvi.decimal", "line 2");
    diff("export.csv", QUOTE, "decimal=,").passes();
  }

  @Test
  void anExportThatIsNotUtf8NeedsItsEncoding() throws Exception {
    Files.writeString(
        write("export.csv", ""),
        "grams,zone,lane,price,clerk\n200,home,LETTER,3,Zoë\n",
        Charset.forName("windows-1252"));

    diff("export.csv", QUOTE).fails().says("solvi.encoding", "line 2");
    diff("export.csv", QUOTE, "encoding=windows-1252", "ignore=clerk").passes();
  }

  @Test
  void anInputWithoutAColumnIsNeverTakenForNull() throws Exception {
    write("lacking.csv", "grams,price\n200,3\n");
    write("whole.csv", "grams,zone,lane,price\n200,home,LETTER,3\n");

    diff("lacking.csv", QUOTE).fails().says("the code reads zone, which the baseline never had");
    diff("whole.csv", QUOTE).passes().counts("1 same");
  }

  @Test
  void anExportThatIsCutOffInItsLastCellFails() throws Exception {
    String rows = "grams,zone,lane,price,request_id\n" + "200,home,LETTER,3,0c4f2a9e\n".repeat(60);
    write("whole.csv", rows.strip());
    write("cut.csv", rows + "200,home,LETTER,3,0c4f");
    write("ended.csv", rows + "200,home,LETTER,3,0c4f\n");
    write("varied.csv", rows + "200,home,LETTER,3,0c4f2\n200,home,LETTER,3,0c4f");

    diff("whole.csv", QUOTE).passes();
    diff("cut.csv", QUOTE).fails().counts("60 same, 1 errors").says("cut off", "line 62");
    diff("ended.csv", QUOTE).passes();
    diff("varied.csv", QUOTE).passes();
  }

  @Test
  void anExportOfInputsAloneIsNoBaseline() throws Exception {
    write("inputs.csv", "grams,zone\n200,home\n");

    diff("inputs.csv", QUOTE).fails().says("solvi:record");
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.replace('\'', '"').getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
