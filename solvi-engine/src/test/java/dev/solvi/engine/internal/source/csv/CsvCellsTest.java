package dev.solvi.engine.internal.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import java.io.IOException;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvCellsTest extends CsvFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          name   | 00420                  | '00420'
          name   | Null                   | 'Null'
          name   | NULL                   | null
          amount | \\N                    | null
          amount | null                   | null
          vip    | TRUE                   | true
          vip    | yes                    | true
          vip    | No                     | false
          vip    | 0                      | false
          amount | 40.00                  | 40.00
          amount | 1.234,50               | 1234.50
          amount | -1,234.50              | -1234.50
          amount | 1 234,5                | 1234.5
          amount | 12,34,567              | 1234567
          amount | (40.25)                | -40.25
          amount | 1.040,25-              | -1040.25
          amount | 0,125                  | 0.125
          count  | 9007199254740993       | 9007199254740993
          count  | 1,250                  | 1250
          ratio  | NaN                    | 'NaN'
          due    | 25.12.2026             | '2026-12-25'
          due    | 12/25/2026             | '2026-12-25'
          due    | 03/03/2026             | '2026-03-03'
          due    | Apr 3, 2026            | '2026-04-03'
          due    | 2026-04-03 00:00:00    | '2026-04-03'
          seen   | 12/25/2026 1:05 PM     | '2026-12-25T13:05:00'
          at     | 2026-01-31 09:00:00+01 | '2026-01-31T08:00:00Z'
          tags   | ["a", "b"]             | ['a','b']
          limits | {"a": 1}               | {'a':1}
          """)
  void aCellBecomesJsonOfItsTypesKind(String column, String cell, String json) throws IOException {
    assertThat(read(column + ";id\n" + cell + ";1"))
        .containsExactly("{'" + column + "':" + json + "}");
  }

  @Test
  void anEmptyCellIsAnAbsentInputAndANullAnswer() throws IOException {
    assertThat(read("name,count,limit\n\"\",1,")).containsExactly("{'count':1} -> {'limit':null}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"abstain", "<not stated>"})
  void anyAnswerMayBeNoAnswer(String word) throws IOException {
    assertThat(read("count,limit\n1," + word))
        .containsExactly("{'count':1} -> {'limit':'" + word + "'}");
  }

  @Test
  void aLaterCellSettlesItsColumn() throws IOException {
    assertThat(read("amount;due\n1,250;03/04/2026\n2,5;25/04/2026"))
        .startsWith("{'amount':1.250,'due':'2026-04-03'}");
    assertThat(read("amount;due\n1,250;03/04/2026\n2.5;04/25/2026"))
        .startsWith("{'amount':1250,'due':'2026-03-04'}");
  }

  @Test
  void twoReadingsAreAnErrorThatNamesTheSetting() throws IOException {
    assertThat(read("amount,due\n\"1,250\",\n,03/04/2026"))
        .satisfiesExactly(
            row -> assertThat(row).contains("line 2", "\"amount\"", "solvi.decimal"),
            row -> assertThat(row).contains("line 3", "\"due\"", "solvi.dateOrder"));
  }

  @Test
  void theSettingsDecide() throws IOException {
    settings = settings(",", "mdy", null, null);
    assertThat(read("amount;due\n1,250;03/04/2026\n1.5;\n;25/12/2026"))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("{'amount':1.250,'due':'2026-03-04'}"),
            row -> assertThat(row).contains("solvi.decimal"),
            row -> assertThat(row).contains("solvi.dateOrder"));
  }

  @Test
  void aPointNeedsNoSettingInAPlainFileOnly() throws IOException {
    assertThat(read("amount,count\n1.250,1")).containsExactly("{'amount':1.250,'count':1}");
    assertThat(read("amount;count\n1.250;1").get(0)).contains("solvi.decimal");
    assertThat(read("amount,ratio\n1.250,\"0,5\"").get(0)).contains("solvi.decimal");
  }

  @ParameterizedTest
  @ValueSource(strings = {"amount", "vip", "due", "at", "tags", "applicant", "limit", "time"})
  void aMessageNeverQuotesACell(String column) throws IOException {
    try (RowSource rows = open(("name," + column + "\nx,[MARKER").getBytes(UTF_8))) {
      RowSource.Row row = requireNonNull(rows.next());
      assertThat(row.line()).isEqualTo(2);
      assertThatThrownBy(row::parse)
          .hasMessageContaining(column)
          .hasMessageNotContaining("MARKER")
          .hasNoCause()
          .isInstanceOfSatisfying(
              RowException.class, e -> assertThat(e.detail()).isEqualTo("[MARKER"));
    }
  }

  @Test
  void rowsParseOnAnyThreadAfterTheFileIsClosed() throws IOException {
    var text = new StringBuilder("count\n");
    for (int i = 0; i < 20_000; i++) {
      text.append(i).append('\n');
    }
    var all = new ArrayList<RowSource.Row>();
    try (RowSource rows = open(text.toString().getBytes(UTF_8))) {
      for (RowSource.Row row = rows.next(); row != null; row = rows.next()) {
        all.add(row);
      }
    }
    assertThat(
            all.parallelStream()
                .filter(row -> row.parse().query().state().path("count").asLong() == row.line() - 2)
                .count())
        .isEqualTo(20_000);
  }
}
