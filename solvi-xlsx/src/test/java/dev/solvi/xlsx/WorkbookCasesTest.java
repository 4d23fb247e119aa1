package dev.solvi.xlsx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.IntNode;
import dev.solvi.engine.CaseRun;
import dev.solvi.engine.Cases;
import dev.solvi.engine.internal.source.casefile.UnwritableFormatException;
import dev.solvi.engine.internal.source.workbook.WorkbookCaseFormat;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookCasesTest {
  private static final String TWICE = "solvi.method: com.acme.Parcels#twice\n";

  @TempDir Path folder;

  private Path saved(String name) throws IOException {
    Path file = folder.resolve(name);
    try (InputStream in = getClass().getResourceAsStream("/workbooks/" + name)) {
      Files.copy(in, file);
    }
    return file;
  }

  private CaseRun run(Xlsx workbook) throws IOException {
    return Cases.in(workbook.write(folder.resolve("a.cases.xlsx"))).run();
  }

  private static List<String> verdicts(CaseRun run) {
    return run.cases().stream()
        .map(it -> it.line() + " " + it.name() + (it.ok() ? "" : " " + it.problems()))
        .toList();
  }

  private static String fault(CaseRun run) {
    assertThat(run.ok()).isFalse();
    return run.files().get(0).error().orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"libreoffice.cases.xlsx", "libreoffice-1904.cases.xlsx"})
  void runsEverySheetOfAWorkbookWithTitlesMergedHeadersFormulasAndAHiddenRow(String name)
      throws IOException {
    saved(name);
    Files.writeString(folder.resolve("~$" + name), "Excel's lock");

    CaseRun run = Cases.in(folder).run();

    assertThat(run.ok()).as(run::toString).isTrue();
    assertThat(verdicts(run))
        .containsExactly("5 Home: letter", "7 Home: parcel", "5 Far away: crate");
    assertThat(run.cases().get(1).answers())
        .containsEntry("fee", new BigDecimal("3.04"))
        .containsEntry("due", "2026-12-25");
  }

  @Test
  void refusesFormulasThatAProgramWroteWithoutTheirResults() throws IOException {
    assertThat(verdicts(Cases.in(saved("openpyxl.cases.xlsx")).run()))
        .hasSize(3)
        .last()
        .asString()
        .contains(
            "the cell 'Far away'!H5 in column \"Expected.fee\" is a formula whose result was not saved");
    assertThat(verdicts(Cases.in(saved("xlsxwriter.cases.xlsx")).run()))
        .satisfiesExactly(
            first -> assertThat(first).isEqualTo("3 case 1"),
            zero -> assertThat(zero).contains("Fees!F4", "result was not saved"));
  }

  @Test
  void aWrongAnswerFailsAtItsRow() throws IOException {
    CaseRun run = run(new Xlsx().sheet("S", TWICE + "n|expected\n1|2\n\n2|5"));

    assertThat(run.ok()).isFalse();
    assertThat(verdicts(run)).containsExactly("3 case 1", "5 case 2 [twice: expected 5, got 4]");
  }

  @Test
  void skipsHeadingsSideNotesAndTotalsAndFillsMergedCells() throws IOException {
    String rows =
        TWICE + "name|n|expected\nSmall ones\none|1|2|a note\nagain||2\n|||a note alone\nTotal||4";

    assertThat(verdicts(run(new Xlsx().sheet("S", rows, "A3:C3", "B4:B5"))))
        .containsExactly("4 one", "5 again");
  }

  @Test
  void aSheetThatWouldGoUncheckedFailsUnlessItsNameSaysSo() throws IOException {
    String first = TWICE + "name|n|expected\na|1|2";
    String second = "name|n|twice\nb|2|5";

    assertThat(fault(run(new Xlsx().sheet("A", first).sheet("B", second))))
        .contains("sheet \"B\"", "would not be checked");
    assertThat(run(new Xlsx().sheet("A", first).sheet("#B", second)).ok()).isTrue();
  }

  @Test
  void sheetsMayRepeatASettingButNotContradictIt() throws IOException {
    String table = "n|expected\n1|2";

    assertThat(verdicts(run(new Xlsx().sheet("A", TWICE + table).sheet("B", TWICE + table))))
        .containsExactly("3 A: row 3", "3 B: row 3");
    assertThat(
            fault(
                run(
                    new Xlsx()
                        .sheet("A", TWICE + table)
                        .sheet("B", "solvi.method|a.B#c\n" + table))))
        .contains("sheet \"B\": solvi.method has another value");
  }

  @Test
  void aWorkbookWithoutCasesFails() throws IOException {
    assertThat(fault(run(new Xlsx().sheet("A", TWICE + "n|expected")))).contains("has no cases");
    assertThat(fault(run(new Xlsx().sheet("A", "notes"))))
        .contains("no header names an expectation");
  }

  @Test
  void acceptingLeavesTheWorkbookAloneAndNamesTheCells() throws IOException {
    Path file = saved("libreoffice.cases.xlsx");
    byte[] before = Files.readAllBytes(file);

    assertThatThrownBy(
            () ->
                new WorkbookCaseFormat()
                    .rewrite(file, Map.of(2, Map.of("fee", IntNode.valueOf(80)))))
        .isInstanceOf(UnwritableFormatException.class)
        .hasMessageEndingWith("enter 'Far away'!H5 = 80");
    assertThat(file).hasBinaryContent(before);
  }
}
