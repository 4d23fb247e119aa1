package dev.solvi.engine.internal.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.source.RowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class CsvTokenizerTest {
  @Test
  void spacesAroundACellAreDataUnlessTheDialectIsPadded() throws IOException {
    String row = " a ,\" b \" , \"c\"";
    assertThat(rows(row, false).get(0).cellsEvenIfUndecoded())
        .containsExactly(" a ", " b ", " \"c\"");
    assertThat(rows(row, true).get(0).cellsEvenIfUndecoded()).containsExactly("a", " b ", "c");
  }

  @Test
  void anErrorHasItsLineApartFromItsReason() throws IOException {
    CsvRecord row = rows("a\n\"b\nc\"d", false).get(1);
    assertThatThrownBy(row::cells)
        .isInstanceOfSatisfying(
            RowException.class,
            e -> {
              assertThat(e.line()).hasValue(2);
              assertThat(e.reason()).startsWith("text follows a closing quote");
              assertThat(e).hasMessage("lines 2 to 3: " + e.reason());
            });
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("ab ,\"\r\n").ofMaxLength(20);
  }

  @Property(seed = "1", tries = 300)
  void theCellsAsWrittenMakeUpTheTextAtTheirLine(
      @ForAll("texts") String text, @ForAll boolean padded) throws IOException {
    for (CsvRecord row : rows(text, padded)) {
      if (row.syntaxError() == null) {
        String fromItsLine = text.replaceFirst("(?:.*+(?>\\R)){" + (row.line() - 1) + "}", "");
        assertThat(fromItsLine).startsWith(String.join(",", row.cellsAsWritten()));
      }
    }
  }

  private static List<CsvRecord> rows(String text, boolean padded) throws IOException {
    Path file = Files.writeString(Files.createTempFile("solvi", ".csv"), text);
    var rows = new ArrayList<CsvRecord>();
    try (var tokenizer = new CsvTokenizer(file, UTF_8, new CsvDialect(',', padded))) {
      for (CsvRecord row = tokenizer.next(); row != null; row = tokenizer.next()) {
        rows.add(row);
      }
    } finally {
      Files.delete(file);
    }
    return rows;
  }
}
