package dev.solvi.internal.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The binder reads plain dates itself, and must do so as the JDK does. */
class PlainDateTest {
  private final Binder.Reader dates = Binder.standard().reader(Types.of(LocalDate.class));

  @ParameterizedTest
  @ValueSource(ints = {0, 1900, 2000, 2024, 2026, 9999})
  void everyMonthAndDayOfAYearIsReadOrRefusedAsByTheJdk(int year) {
    for (int month = 0; month <= 13; month++) {
      for (int day = 0; day <= 32; day++) {
        agreesWithTheJdk(String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "+026-01-01",
        "-026-01-01",
        "2026-+1-01",
        "2026/01/01",
        "2026-1-1",
        " 2026-01-01",
        "2026-01-011",
        "\u0662\u0660\u0662\u0666-01-01",
        "+12026-01-01",
        "-0001-01-01",
        ""
      })
  void whatOnlyLooksPlainIsLeftToTheJdk(String text) {
    agreesWithTheJdk(text);
  }

  @Property(seed = "1")
  void soIsADateWithAnyOneCharacterReplaced(
      @ForAll @IntRange(max = 9) int at, @ForAll @IntRange(max = 127) int character) {
    agreesWithTheJdk(
        new StringBuilder("2024-02-29")
            .replace(at, at + 1, Character.toString(character))
            .toString());
  }

  private void agreesWithTheJdk(String text) {
    LocalDate expected;
    try {
      expected = LocalDate.parse(text);
    } catch (DateTimeParseException refused) {
      assertThatThrownBy(() -> dates.read(TextNode.valueOf(text)))
          .isInstanceOf(BindException.class)
          .hasMessageEndingWith("is not a date like \"2026-12-31\"");
      return;
    }
    assertThat(dates.read(TextNode.valueOf(text))).isEqualTo(expected);
  }
}
