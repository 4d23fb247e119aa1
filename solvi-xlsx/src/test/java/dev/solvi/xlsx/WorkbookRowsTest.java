package dev.solvi.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.BaselineLocation;
import dev.solvi.engine.internal.source.IsolatedLibrary;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.source.workbook.Sheet;
import dev.solvi.engine.internal.source.workbook.WorkbookBaselineFormat;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.xlsx.internal.XlsxReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookRowsTest {
  record Applicant(int age, String zip) {}

  record Inputs(
      int id,
      String text,
      BigDecimal money,
      long whole,
      double ratio,
      boolean flag,
      LocalDate day,
      LocalDateTime moment,
      Instant at,
      LocalTime hour,
      Object any,
      Applicant applicant) {}

  record Answers(BigDecimal fee, int tax, int rebate, int points) {}

  private static final SubjectSchema SCHEMA =
      new SubjectSchema() {
        @Override
        public Map<String, JavaType> inputs() {
          return BeanProperties.inputs(Types.of(Inputs.class));
        }

        @Override
        public Map<String, JavaType> questions() {
          return BeanProperties.outputs(Types.of(Answers.class));
        }
      };

  @TempDir Path folder;
  private List<String> warnings;

  private List<String> read(Xlsx workbook) throws IOException {
    return read(workbook.write(folder.resolve("a.xlsx")));
  }

  private List<String> read(Path file) throws IOException {
    var shown = new ArrayList<String>();
    try (RowSource rows =
        new WorkbookBaselineFormat().open(file, SourceSpec.at(""), SCHEMA, true)) {
      for (RowSource.Row row; (row = rows.next()) != null; ) {
        try {
          shown.add(JsonWriter.compact(row.parse().query().state()).replace("\"", "'"));
        } catch (RowException e) {
          shown.add(e.reason());
        }
      }
      warnings = rows.warnings();
    }
    return shown;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          money  | 7.0000000000000007E-2          | 0.07
          money  | 40@#,##0.00 "€"                | 40.00
          money  | 1.005@0.00                     | 1.005
          money  | 0.099999999999994316@0.00      | 0.10
          money  | 0.079@0.0%                     | 0.079
          money  | 1.25@[Red]0.0 "days";(0.0)     | 1.25
          money  | 1.25@[$USD-409] 0.00           | 1.25
          money  | '$1,234.50                     | 1234.50
          money  | c ><f>A1*2</f><v>0</v>         | 0
          ratio  | 0.30000000000000004            | 0.30000000000000004
          whole  | 4.11111111111111E+14           | 411111111111111
          text   | 420@00000                      | '00420'
          text   | 10115                          | '10115'
          text   | 46083@yyyy-mm-dd               | '2026-03-02'
          text   | a_x0020_b_x005F_x0041_         | 'a b_x0041_'
          flag   | c t='b'><v>1</v>               | true
          flag   | 0                              | false
          day    | 46083@[$-F800]dddd\\, mmmm dd  | '2026-03-02'
          day    | 46083                          | '2026-03-02'
          day    | 59@d-mmm                       | '1900-02-28'
          day    | 61@d-mmm                       | '1900-03-01'
          day    | '25.12.2026                    | '2026-12-25'
          moment | 46083.333333333336@m/d/yy h:mm | '2026-03-02T08:00:00'
          at     | 46083.75@yyyy-mm-dd hh:mm      | '2026-03-02T18:00:00Z'
          hour   | 0.375@h:mm AM/PM               | '09:00:00'
          any    | 1.5@[h]:mm                     | 'PT36H'
          any    | '10115                         | '10115'
          any    | 1.25                           | 1.25
          """)
  void aCellKeepsItsType(String column, String cell, String value) throws IOException {
    assertThat(read(new Xlsx().sheet("S", column + "\n" + cell)))
        .containsExactly("{'" + column + "':" + value + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          whole | 4111111111111110                  | has lost digits
          text  | 4111111111111110                  | has lost digits
          whole | 1@0%                              | is a percentage
          money | 46083@d-mmm                       | is a date or a time
          day   | 60@d-mmm                          | is formatted as a date, but is none
          day   | 46083.5@d-mmm                     | has a time of day
          text  | c t='e'><v>#N/A</v>               | shows an error
          text  | c t='e'><f>1/0</f><v>#DIV/0!</v>  | shows an error
          text  | c t='str'><f>A1</f>               | is a formula whose result was not saved
          money | SECRET                            | is not a number
          """)
  void aCellThatWouldBeMisreadIsRefusedByItsAddressAndNotQuoted(
      String column, String cell, String problem) throws IOException {
    assertThat(read(new Xlsx().sheet("Old rates", "id|" + column + "\n1|" + cell)))
        .singleElement()
        .asString()
        .startsWith("the cell 'Old rates'!B2 in column \"" + column + "\" " + problem)
        .doesNotContain("SECRET", "4111", "46083");
  }

  @Test
  void aFormulaMayGiveAnEmptyText() throws IOException {
    assertThat(read(new Xlsx().sheet("S", "id|text\n1|c t='str'><f>A1</f><v></v>")))
        .containsExactly("{'id':1}");
  }

  @Test
  void daysMayCountFrom1904() throws IOException {
    assertThat(read(new Xlsx().from1904().sheet("S", "day\n44621@d-mmm\n44621")))
        .containsOnly("{'day':'2026-03-02'}")
        .hasSize(2);
  }

  @Test
  void aCaptionNamesTheObjectOfTheColumnsBelowIt() throws IOException {
    assertThat(
            read(
                new Xlsx()
                    .sheet(
                        "S",
                        "id|Applicant||Result\n|Age|Zip|fee\n1|41|'00420|2",
                        "A1:A2",
                        "B1:C1")))
        .containsExactly("{'id':1,'applicant':{'age':41,'zip':'00420'}}");
  }

  @Test
  void readsEachSheetOfDecisionsAndNamesTheOthers() throws IOException {
    Xlsx workbook =
        new Xlsx()
            .sheet("Rates", "id|rate\n9|9")
            .sheet("May", "id|text|fee\n1|a|2")
            .sheet("June", "fee|text|id\n4|b|2")
            .sheet("Empty", "");

    assertThat(read(workbook)).containsExactly("{'id':1,'text':'a'}", "{'text':'b','id':2}");
    assertThat(warnings).singleElement().asString().endsWith("were not read: Rates");
  }

  @Test
  void aDecisionsPlaceHasItsSheetAndItsNumberIsItsOwn() throws IOException {
    Path file =
        new Xlsx()
            .sheet("May", "id|fee\n1|2")
            .sheet("Zoe Smith, June", "id|fee\n2|4")
            .write(folder.resolve("a.xlsx"));

    try (Baseline baseline =
        new BaselineLocation(SourceSpec.at(file.toString()), "", name -> true)
            .openFiles("fees", SCHEMA, true)) {
      assertThat(List.of(baseline.next(), baseline.next()))
          .extracting(item -> item.number() + ", " + item.place())
          .containsExactly("2, row 2 of May", "4, row 2 of *, June (sheet 2)");
    }
  }

  @Test
  void refusesWhatOnlyLooksLikeAWorkbook() throws IOException {
    byte[] compound = HexFormat.of().parseHex("d0cf11e0a1b11ae1");
    byte[] whole =
        Files.readAllBytes(new Xlsx().sheet("S", "id\n1").write(folder.resolve("a.xlsx")));

    assertRefused("a.xls", compound, "only .xlsx is read");
    assertRefused("a.xlsx", compound, "is encrypted");
    assertRefused("a.xlsx", "id\n1".getBytes(UTF_8), "is no workbook");
    assertRefused("a.xlsx", Arrays.copyOf(whole, whole.length / 2), "damaged or cut off");
  }

  @Test
  void refusesAWorkbookThatUnpacksPastALimitOrPastItsOwnWord() throws IOException {
    assertRefused("a.xlsx", declaring("xl/sheet0.xml", Integer.MAX_VALUE), "more than 1 GB");
    assertRefused("a.xlsx", declaring("xl/sharedStrings.xml", 65 << 20), "more than 64 MB");
    assertRefused("a.xlsx", declaring("xl/sheet0.xml", 10), "damaged");
  }

  /** Returns a workbook whose directory gives a part another size. */
  private byte[] declaring(String part, int size) throws IOException {
    byte[] bytes =
        Files.readAllBytes(
            new Xlsx()
                .sheet("S", "id\n1")
                .part("xl/sharedStrings.xml", "<sst/>")
                .write(folder.resolve("a.xlsx")));
    int name = new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf(part);
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(name - 22, size);
    return bytes;
  }

  private void assertRefused(String name, byte[] content, String why) throws IOException {
    Path file = Files.write(folder.resolve(name), content);
    assertThatThrownBy(() -> read(file)).isInstanceOf(RowException.class).hasMessageContaining(why);
  }

  @Test
  void theReaderMeetsNoLibraryOfTheClassPath() throws Exception {
    ClassLoader own =
        IsolatedLibrary.reader("xlsx", XlsxReader.class.getName(), Sheet.Reader.class)
            .getClass()
            .getClassLoader();
    String commons = "org.apache.commons.io.IOUtils";

    assertThat(own.loadClass(commons)).isNotSameAs(Class.forName(commons));
    assertThatThrownBy(() -> own.loadClass(Test.class.getName()))
        .isInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void aSheetWithTheInputsAndFewerAnswersIsRead() throws IOException {
    assertThat(
            read(
                new Xlsx()
                    .sheet("Old", "id|fee\n1|4")
                    .sheet("New", "id|fee|tax|rebate|points\n2|4|0|0|0")))
        .containsExactly("{'id':1}", "{'id':2}");
  }

  @Test
  void aRowThatWasSortedAboveTheHeaderIsNoTitle() {
    assertThatThrownBy(() -> read(new Xlsx().sheet("May", "1|a|4\nid|text|fee\n2|b|5")))
        .hasMessageContaining("sheet \"May\", row 1: this row looks like data");
  }
}
