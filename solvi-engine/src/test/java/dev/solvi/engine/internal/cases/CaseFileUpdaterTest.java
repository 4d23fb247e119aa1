package dev.solvi.engine.internal.cases;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaseFileUpdaterTest extends ListenerFixture {
  private static final String METHOD =
      "'method': '" + CaseFileUpdaterTest.class.getName() + "#bill'";

  public record Bill(BigDecimal total, String note, boolean large, List<Integer> parts) {}

  public static Bill bill(int items) {
    return new Bill(BigDecimal.valueOf(items * 250L, 2), "für ✓", items > 9, List.of(10 / items));
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false"})
  void onlyTheUnmetAnswersChange(Charset charset, boolean marked) throws Exception {
    String template =
        (marked ? "\uFEFF" : "")
            + """
            // Größe 😀
            {"cases": [
            \t{"name": "right", "state": {"items": 1}, "expected": {"total": 2.5}},
              {"expected":{ "Total" :%s/* was 4 */, "note": %s ,"large":%s,
                 "parts": %s,}, "name": "wrong", "state": {"items": 2, "expected": {"total": 1}}},
              {"name": "half", "state": {"items": 4}, "expected": {"large": false, "total": %s}},
            ], %s}
            """
                .replace("\n", "\r\n");
    String method = METHOD.replace('\'', '"');
    Path file = module.resolve("cases.json");
    Files.writeString(
        file, template.formatted("4e0", "\"a\\\"b\"", true, "[1,\r\n 2]", null, method), charset);

    assertThat(correct(file)).isEqualTo(2);

    assertThat(file)
        .hasBinaryContent(
            template
                .formatted("5.00", "\"für ✓\"", false, "[5]", "10.00", method)
                .getBytes(charset));
    assertThat(correct(file)).isZero();
  }

  @Test
  void aLongFileKeepsItsOffsets() throws Exception {
    var cases = new StringBuilder();
    for (int i = 0; i < 1000; i++) {
      cases.append("{'name': 'é" + i + "', 'state': {'items': 1}, 'expected': {'total': 777}},\n");
    }
    Path file = write("{" + METHOD + ", 'cases': [" + cases + "]}");
    String before = Files.readString(file);

    assertThat(correct(file)).isEqualTo(1000);

    assertThat(Files.readString(file)).isEqualTo(before.replace(": 777", ": 2.50"));
  }

  @Test
  void casesWithErrorsOrAnUnmetExceptionAreLeftAlone() throws Exception {
    Path file =
        write(
            """
            {%s, 'cases': [
              {'name': 'throws', 'state': {'items': 0}, 'expected': {'total': 1}},
              {'name': 'misspelt', 'state': {'items': 1}, 'expected': {'total': 1, 'nate': ''}},
              {'name': 'does not throw', 'state': {'items': 1}, 'throws': 'ArithmeticException'}]}
            """
                .formatted(METHOD));
    byte[] before = Files.readAllBytes(file);

    assertThat(correct(file)).isZero();

    assertThat(file).hasBinaryContent(before);
  }

  private int correct(Path file) throws IOException {
    var corrector = new CaseFileUpdater();
    assertThat(run(file, corrector).errors()).isEmpty();
    return corrector.rewrite(file);
  }
}
