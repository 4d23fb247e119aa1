package dev.solvi.engine;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.sheet.Tariff;
import dev.solvi.engine.internal.cases.CaseFileRunner;
import dev.solvi.engine.internal.cases.CaseFileUpdater;
import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.run.CrashGuard;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvCasesTest extends CaseFileFixture {
  private static final Charset WINDOWS = Charset.forName("windows-1252");
  private static final String METHOD = "solvi.method: com.acme.sheet.Tariff#";
  private static final String QUOTE = METHOD + "quote\n";
  private static final String INPUTS = "name,zip,weight,sent,express,";

  private Path sheet(String text) {
    return write("tariff.cases.csv", text.getBytes(UTF_8));
  }

  private CaseRun table(String text) {
    return Cases.in(sheet(text)).run();
  }

  private static void passes(CaseRun run, int cases) {
    assertThat(run.ok()).as(run::toString).isTrue();
    assertThat(run.cases()).hasSize(cases);
  }

  private static String fault(CaseRun run) {
    assertThat(run.ok()).isFalse();
    return run.files()
        .get(0)
        .error()
        .orElseThrow()
        .replaceAll("(?m)^.*?\\.(csv|json):", "")
        .replace('"', '\'');
  }

  @Test
  void aRowIsACaseAndFailsAtItsLine() {
    sheet(
        QUOTE
            + INPUTS
            + """
            expected.fee,expected.zone,throws,note
            zeros stay,00420,1.5,2026-12-24,TRUE,4.50,"Süd; ""far""\",,"two
            lines"
            null is said,10115,1,2026-12-24,no,,NULL,,
            refused,10115,0,2026-12-24,no,,,IllegalArgumentException,
            ,10115,2,2026-12-24,no,4.01,,,
            """);

    CaseRun run = Cases.in(module).run();

    assertThat(run.cases())
        .extracting(CaseFileFixture::problems)
        .containsExactly(null, null, null, "fee: expected 4.01, got 4");
    assertThat(run.ok()).isFalse();
    assertThat(run.toString()).contains("tariff.cases.csv:7  \"case 4\"");
  }

  @Test
  void aGermanSpreadsheetIsReadAsItIs() {
    String text =
        """
        sep=;
        Tarife für 2027;;;;
        solvi.encoding;windows-1252;;;
        solvi.method;com.acme.sheet.Tariff#quote;;;
        ;;;;
        Name;ZIP;Weight;Sent;Express;Expected.Fee;Expected.Arrives
        groß;10115;1.234,50;25.12.2026;WAHR;3.703,50;26.12.2026
        """
            .replace("\n", "\r\n");
    for (Charset charset : List.of(WINDOWS, UTF_16)) {
      CaseRun run = Cases.in(write("cases.csv", text.getBytes(charset))).run();

      passes(run, 1);
      assertThat(run.cases().get(0).name()).isEqualTo("groß");
    }
  }

  @Test
  void anEncodingOtherThanUnicodeNeedsASettingInTheFile() {
    String rows = INPUTS + "expected.fee\ngroß,1,1,2026-12-24,no,2\n";
    Path file = write("tariff.cases.csv", (QUOTE + rows).getBytes(WINDOWS));
    assertThat(problems(Cases.in(file).run().cases().get(0)))
        .contains("set solvi.encoding", "in a row above the header");

    write("tariff.cases.csv", (QUOTE + "solvi.note: groß\n" + rows).getBytes(WINDOWS));
    assertThat(fault(Cases.in(file).run())).startsWith("2: ").contains("set solvi.encoding");

    assertThat(fault(table(QUOTE + "solvi.encoding: UTF-16\n" + rows)))
        .contains("the file is not in UTF-16");
  }

  @Test
  void aCellWithTwoReadingsNeedsASettingInTheFile() {
    String rows = "zip;weight;sent;express;expected.arrives\n1;1,250;03/04/2026;no;2026-04-06\n";

    assertThat(problems(table(QUOTE + rows).cases().get(0)))
        .contains("column 'weight'", "set solvi.decimal", "in a row above the header", "1,250");
    assertThat(problems(table(QUOTE + "solvi.decimal: ,\n" + rows).cases().get(0)))
        .contains("column 'sent'", "set solvi.dateOrder");
    CaseRun run = table(QUOTE + "solvi.decimal: ,\nsolvi.dateOrder;dmy\n" + rows);
    passes(run, 1);
    assertThat(run.cases().get(0).answers()).containsEntry("fee", new BigDecimal("2.500"));
  }

  @Test
  void roundThousandsGoByTheDecimalMarkOfTheOtherColumns() {
    String header = METHOD + "perHead\nInputs;;Expected\ntotal;heads;expected;tolerance\n";
    passes(table(header + "12.000;5;2400;0,5\n"), 1);
    passes(table(header + "12,000;5;2400;0.5\n"), 1);
    assertThat(problems(table(header + "12,000;5;2400;0,5\n").cases().get(0)))
        .contains("set solvi.decimal");
    assertThat(problems(table(header + "12,000;5;2400;0\n").cases().get(0)))
        .contains("set solvi.decimal");
  }

  @Test
  void aBadRowDoesNotStopTheOthers() {
    CaseRun run =
        table(
            METHOD
                + """
                perHead
                name,total,heads,expected
                a,6,two,3
                b,6,2
                c,6,2,
                d,6,,3
                e,6,2,3
                e,6,3,2
                """);

    assertThat(run.cases())
        .extracting(CaseRun.Case::ok)
        .containsExactly(false, false, false, false, true, false);
    assertThat(run.toString())
        .contains(
            "column \"heads\" is not a number (found: two)",
            "the row has 3 cells",
            "expects nothing",
            "heads",
            "the case at line 7 has this name too");
  }

  @Test
  void aCatalogHasStatusesAndSafeguards() {
    CaseRun run =
        Cases.in(
                sheet(
                    """
                    value,ask,expected.cleared,status.cleared,safeguards.cleared
                    0,cleared,no,forced,hard_check
                    5,,yes,ok,[]
                    5,,yes,forced,
                    """))
            .task(Tariff.Customs.class)
            .run();

    assertThat(run.cases())
        .extracting(CaseFileFixture::problems)
        .containsExactly(null, null, "cleared: expected the status forced, got ok");
  }

  @Test
  void anInputThatIsCalledLikeAKeyOfTheCaseNeedsAPrefix() {
    String greet = METHOD + "greet\n";

    assertThat(fault(table(greet + "name,expected\nAda,x\n")))
        .startsWith("2: ")
        .contains("state.name or case.name");
    passes(
        table(
            greet
                + "name,state.name,clock,expected\nlate,Ada,2026-01-31 23:30+09,Ada 2026-01-31\n"),
        1);
  }

  @Test
  void theEntriesOfAMapAreTypedAndHaveTolerances() {
    CaseRun run =
        table(
            METHOD
                + "split\nsolvi.tolerance.half;0,1\ntotal;expected.half;tolerance\n3;1,55;\n3;1,7;\n3;1,7;0,2\n");

    assertThat(run.cases()).extracting(CaseRun.Case::ok).containsExactly(true, false, true);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `total,heads,expeted.perHead/6,2,3`           | 2: | did you mean 'expected.perHead'
          `total,heads,expected,perHead/6,2,3,4`        | 2: | did you mean 'expected.perHead'
          `total,heads,expected,exp_perHead/6,2,3,4`    | 2: | did you mean 'expected.perHead'
          `total,heads,expected,perHead (expected)/6,2,3,4` | 2: | did you mean 'expected.perHead'
          `total,heads,expected,trows/6,2,3,Error`      | 2: | did you mean 'throws'
          `total,Total,heads,expected/6,6,2,3`          | 2: | both give total
          `total,heads,expected/6,2,4/name,total,heads,expected/a,6,2,3` | 2: | and so does line 4
          `total,heads/6,2`                             | 1: | no header names an expectation
          `total,heads,expected`                        | 2: | the file has no cases
          `solvi.maper: a.B#c/total,heads,expected/6,2,3` | 2: | did you mean 'mapper'
          `solvi.decimal: ,/total,heads,expected/6,2,3` | 2: | needs quotes
          `solvi.decimal: x/total,heads,expected/6,2,3` | 3: | solvi.decimal must be
          `solvi.version: 2/total,heads,expected/6,2,3` | 2: | format version 2
          `mapper,com.acme.Json#mapper/total,heads,expected/6,2,3` | 2: | start it with solvi.mapper
          `solvi.tolerance.perHed: 1/total,heads,expected/6,2,3` | 2: | did you mean 'perHead'
          """)
  void aFaultOfTheWholeFileNamesItsLine(String rows, String line, String words) {
    assertThat(fault(table(METHOD + "perHead\n" + rows.replace('/', '\n'))))
        .startsWith(line)
        .contains(words);
  }

  @Test
  void anEmptyFileOrOneWithoutASubjectFails() {
    assertThat(fault(table(""))).contains("the file is empty");
    assertThat(fault(table("total,expected.x\n1,2\n")))
        .contains("names no subject", "above the header");
  }

  @Test
  void theTableOfAParameterizedTestIsLeftAlone() {
    write("a/cases.csv", "input,expected\n1,2\n");
    write("b/cases.csv", "1,2\n");

    CaseRun run = Cases.in(module).run();

    assertThat(run.ok()).isFalse();
    assertThat(run.files())
        .hasSize(2)
        .allSatisfy(
            file -> assertThat(file.warnings()).singleElement().asString().contains("left alone"));
  }

  @Test
  void aFilterSparesTheSubjectsOfOtherFiles() {
    write("gone.cases.csv", "solvi.method: com.acme.Gone#m\nname,x,expected\nother,1,2\n");
    sheet(METHOD + "perHead\nname,total,heads,expected\neven,6,2,3\n");

    passes(Cases.in(module).filter("even").run(), 1);
  }

  @Test
  void rowsAreFuzzed() {
    CaseRun run =
        Cases.in(sheet(METHOD + "perHead\ntotal,heads,expected\n6,2,3\n")).fuzz(50, 0).run();

    assertThat(run.findings())
        .singleElement()
        .satisfies(finding -> assertThat(finding.state()).containsEntry("heads", 0));
  }

  @Test
  void acceptingRewritesOnlyTheCellsThatDiffer() throws IOException {
    String before =
        QUOTE
            + "solvi.encoding: windows-1252\r\n"
            + "zip;weight;sent;express;expected.fee;expected.zone;note\r\n"
            + "\"00420\";1,125;2026-12-24;no;9,99;Nord;\"a;\r\nb\"\r\n\r\n"
            + "10115;1,5;2026-12-24;no;\"3,00\";Nord;größer";
    Path file = write("tariff.cases.csv", before.getBytes(WINDOWS));

    accept(file);

    assertThat(Files.readString(file, WINDOWS))
        .isEqualTo(
            before.replace("9,99;Nord", "2,2500;\"Süd; \"\"far\"\"\"").replace("Nord", "NULL"));
    passes(Cases.in(file).run(), 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          =1+1    | '=1+1
          +49 30  | '+49 30
          -2+3    | '-2+3
          @SUM(1) | '@SUM(1)
          ` =1`   | ' =1
          '=1     | ''=1
          'tis    | 'tis
          a=1     | a=1
          """)
  void acceptedTextIsNoFormulaAndReadsBackTheSame(String answer, String cell) throws IOException {
    String text = METHOD + "echo\ntext,expected\n\"" + answer + "\",";
    Path file = write("tariff.cases.csv", (text + "old\n").getBytes(UTF_8));

    accept(file);

    assertThat(file).hasContent(text + cell);
    passes(Cases.in(file).run(), 1);
  }

  @Test
  void acceptingRefusesAnAnswerThatNoCellCanHold() {
    String text = METHOD + "greet\nstate.name,clock,expected\n\" \",2026-01-31 09:00,x\n";
    Path file = sheet(text);

    assertThatThrownBy(() -> accept(file)).hasMessageContaining("line 3: no cell can hold");
    assertThat(file).hasContent(text);
  }

  private void accept(Path file) throws IOException {
    var corrector = new CaseFileUpdater();
    var layout = new ModuleLayout("", module, module, List.of(), List.of(), module);
    new CaseFileRunner(layout, getClass().getClassLoader(), null, null, corrector)
        .run(file, index -> true, CrashGuard.NONE, result -> {});
    corrector.rewrite(file);
  }

  @Test
  void aMisspeltQuestionInTheToleranceOfAJsonFileIsReported() {
    String file =
        "{'method': 'com.acme.sheet.Tariff#split',\n'tolerance': {'%s': 0.1}, 'cases': [{'state': {'total': 3}, 'expected': {'half': 1.5}}]}";

    assertThat(fault(run(file.formatted("hlaf"))))
        .isEqualTo("2: 'hlaf' in 'tolerance' is no question; did you mean 'half'?");
    passes(run(file.formatted("HALF")), 1);
  }

  @Test
  void anExpectationWithoutItsDotFailsTheFileEvenIfItNamesNoQuestion() {
    String rows = "expected.fee,expected_zon\nn,10115,2,2026-12-24,no,4,nowhere\n";

    assertThat(fault(table(QUOTE + INPUTS + rows))).contains("'expected_zon' would not be checked");
  }

  @Test
  void anotherKindOfWorkbookIsPointedOutUnlessItsExportIsBesideIt() throws IOException {
    Path workbook = Files.writeString(module.resolve("fees.cases.ods"), "PK\3\4");
    assertThat(CaseFiles.nearMisses(List.of(module))).containsExactly(workbook);

    Files.copy(workbook, module.resolve("fees.cases.csv"));
    assertThat(CaseFiles.nearMisses(List.of(module))).isEmpty();
    assertThat(fault(table("PK\3\4"))).contains("is a workbook", "save the sheet as CSV");
  }
}
