package dev.solvi.engine.internal.source.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cells as PostgreSQL, BigQuery and spreadsheets export them. */
class CsvExportCellsTest extends CsvFixture {
  record Lists(List<Integer> counts, List<List<Boolean>> flags, List<LocalDate> days) {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          tags   | "{cold,fragile}"          | ['cold','fragile']
          tags   | {}                        | []
          tags   | "{""a, b"",NULL,""NULL"",""\""}" | ['a, b',null,'NULL','']
          limits | {}                        | {}
          amount | $7.25                     | 7.25
          amount | "-$1,234.50"              | -1234.50
          amount | ($7.25)                   | -7.25
          amount | "7,25 €"                  | 7.25
          amount | CHF 7.25                  | 7.25
          amount | 10%                       | 0.10
          ratio  | 7.9 %                     | 0.079
          count  | 1.2E3                     | 1.2E+3
          due    | 46083                     | '2026-03-02'
          seen   | 46083.333333              | '2026-03-02T08:00:00'
          seen   | 2026-03-02 18:00:00 UTC   | '2026-03-02T18:00:00'
          at     | 2026-03-02 18:00:00.5 UTC | '2026-03-02T18:00:00.500Z'
          """)
  void reads(String column, String cell, String value) throws IOException {
    assertThat(read(column + "\n" + cell)).containsExactly("{'" + column + "':" + value + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          count  | 4.11111E+15 | has lost digits
          count  | 4E+15       | has lost digits
          amount | 4.11111E+15 | has lost digits
          name   | 4.11111E+15 | has lost digits
          count  | 100%        | is a percentage
          amount | ABC 7       | is not a number
          due    | 20514       | set solvi.dateOrder to serial
          tags   | {a          | is no list
          """)
  void refuses(String column, String cell, String problem) throws IOException {
    assertThat(read(column + "\n" + cell)).singleElement().asString().contains(problem);
  }

  @Test
  void anArraysElementsAreReadByTheirType() throws IOException {
    inputs = BeanProperties.inputs(Types.of(Lists.class));

    assertThat(read("counts;flags;days\n{1,2};{{t,f},{f,t}};{2026-03-02}"))
        .containsExactly(
            "{'counts':[1,2],'flags':[[true,false],[false,true]],'days':['2026-03-02']}");
  }

  @Test
  void aColumnMayNotMixCurrencies() throws IOException {
    assertThat(read("amount\n$7\n€7")).hasSize(2).allMatch(row -> row.contains("another currency"));
  }

  @Test
  void anEarlySerialDateFollowsItsColumnOrTheSetting() throws IOException {
    assertThat(read("due\n31048\n46083")).startsWith("{'due':'1985-01-01'}");
    settings = settings(null, "serial", null, null);
    assertThat(read("due\n31048")).containsExactly("{'due':'1985-01-01'}");
  }

  @Test
  void aLastRowCalledTotalIsDataUnlessItHasASum() throws IOException {
    assertThat(read("name,count\na,1\nb,2\ntotal,4")).hasSize(3);
    assertThat(read("name,count,amount\na,1,$1\nb,2,$2\ntotal,,$3")).hasSize(2);
  }
}
