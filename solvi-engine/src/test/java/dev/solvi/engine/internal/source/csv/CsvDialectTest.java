package dev.solvi.engine.internal.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.source.RowException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("current-jackson")
class CsvDialectTest extends CsvFixture {
  private static final String CLEAN = "name,count,outcome\nZoë €,1,APPROVE\n,2,REFER\n";
  private static final List<String> ROWS =
      List.of(
          "{'name':'Zoë €','count':1} -> {'outcome':'APPROVE'}",
          "{'count':2} -> {'outcome':'REFER'}");

  static Stream<String> spellings() {
    return Stream.of(
        CLEAN,
        CLEAN.strip(),
        CLEAN.replace(',', ';'),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '|'),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", " \t "),
        "sep=:\n" + CLEAN.replace(',', ':'),
        "\"sep=;\"\r\n" + CLEAN.replace(',', ';'),
        "Loans; all of them\nExported today,,\n\n" + CLEAN,
        CLEAN.replace("\n", "\n\n,,\n  \n\"\",\"\",\"\"\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("APPROVE", "APPROVE,").replace("REFER", "REFER,"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replaceAll("[^,\n]+", "\"$0\""),
        "\uFEFF" + CLEAN);
  }

  @Test
  void aHeaderPastALimitIsRefusedByThatLimit() {
    String wide = "amount" + ",x".repeat(20_000) + "\n1" + ",1".repeat(20_000) + "\n";

    assertRefused(wide, "line 1: more than 20000 cells, which is the limit");
    assertRefused("Loans\n" + wide, "line 2: more than 20000 cells");
    assertRefused("amount," + "x".repeat(1 << 20) + "\n1,1", "line 1: more than 1 MB");
    inputs = Map.of();
    assertRefused(wide, "line 1: more than 20000 cells");
  }

  @Test
  void everySpellingReadsAsTheCleanFile() throws IOException {
    for (String text : spellings().toList()) {
      assertThat(read(text)).as(text).isEqualTo(ROWS);
    }
  }

  @Test
  void everySpellingReadsAsTheCleanFileWithoutAnyKnownName() throws IOException {
    inputs = Map.of();
    questions = Map.of();
    List<String> clean = read(CLEAN);
    assertThat(clean).hasSize(2);
    for (String text : spellings().toList()) {
      assertThat(read(text)).as(text).isEqualTo(clean);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM"})
  void everyUnicodeEncodingReadsAsTheCleanFileAlsoGzipped(String charset) throws IOException {
    assertThat(read(CLEAN.getBytes(charset))).isEqualTo(ROWS);
    assertThat(read(gzip(CLEAN.getBytes(charset)))).isEqualTo(ROWS);
  }

  @Test
  void anotherEncodingIsNotGuessedButNamedByASetting() throws IOException {
    byte[] windows = CLEAN.getBytes("windows-1252");
    List<String> unnamed = read(windows);
    assertThat(unnamed.get(0)).startsWith("line 2: ").contains("set solvi.encoding");
    assertThat(unnamed.get(1)).isEqualTo(ROWS.get(1));

    settings = settings(null, null, null, "windows-1252");
    assertThat(read(windows)).isEqualTo(ROWS);
    assertThat(read(gzip(windows))).isEqualTo(ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"count,größe\n1,2\n", "größe\n2\n"})
  void aHeaderInAnotherEncodingIsRefused(String text) {
    assertThatThrownBy(() -> read(text.getBytes("windows-1252")))
        .isInstanceOf(RowException.class)
        .hasMessageContaining("set solvi.encoding");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void aByteOrderMarkOverridesTheSetting(String charset) throws IOException {
    settings = settings(null, null, null, "windows-1252");
    assertThat(read(("\uFEFF" + CLEAN).getBytes(charset))).isEqualTo(ROWS);
  }

  @Test
  void anUnknownEncodingIsRefused() {
    settings = settings(null, null, null, "ANSI?");
    assertRefused(CLEAN, "solvi.encoding must name an encoding", "ANSI?");
  }

  @Test
  void oneDamagedByteSpoilsOnlyItsRow() throws IOException {
    byte[] bytes = "name\nZoë\nRené\nx".getBytes(UTF_8);
    bytes[bytes.length - 1] = (byte) 0xc3;
    assertThat(read(bytes)).startsWith("{'name':'Zoë'}").last().asString().contains("encoding");
  }

  @Test
  void quotedLineBreaksAreKeptAndCounted() throws IOException {
    assertThat(read("name,count\r\n\"a\r\n\r\nb, \"\"c\"\"\",1\r\nd\r\n"))
        .containsExactly(
            "{'name':'a\\r\\n\\r\\nb, \\'c\\'','count':1}",
            "line 5: the row has 1 cell and the header has 2; is it cut off?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "a,1,2", "1,250,", "\"a\"b,1", "\"a,1"})
  void aBadRowIsItsOwnErrorAndTheRestIsRead(String bad) throws IOException {
    List<String> rows = read("name,count\nx,1\n" + bad + "\ny,2\n");
    assertThat(rows).hasSize(3).endsWith("{'name':'y','count':2}");
    assertThat(rows.get(1)).startsWith("line 3: ");
  }

  @Test
  void aCutOffLastRowIsAnError() throws IOException {
    assertThat(read("count,name\n1,a\n2,\"b"))
        .containsExactly(
            "{'count':1,'name':'a'}", "line 3: a quote is never closed; is the row cut off?");
  }

  @Test
  void cutOffGzipDataIsAnErrorAfterTheRowsBeforeIt() throws IOException {
    byte[] whole = gzip(("count\n" + "1\n".repeat(100_000)).getBytes(UTF_8));
    List<String> rows = read(Arrays.copyOf(whole, whole.length - 20));
    assertThat(rows).startsWith("{'count':1}").last().asString().contains("gzip data is cut off");
  }

  @Test
  void aRowOverTheLimitIsRefused() {
    assertRefused("name,count\n\"a,1\n" + "b,2\n".repeat(4_300_000), "line 2", "16 MB", "quote");
  }

  @Test
  void aRowOfNothingButCellsIsRefused() throws IOException {
    assertThat(read("name,count\n" + "a,".repeat(30_000)).get(0)).contains("20000 cells");
  }
}
