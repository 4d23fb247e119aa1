package dev.solvi.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EllipsisTest {
  @ParameterizedTest
  @CsvSource({"5, ab😀c, ab😀c", "4, ab😀c, ab😀...", "3, ab😀c, ab...", "0, ab, ..."})
  void cutsBetweenCharacters(int chars, String text, String shortened) {
    assertThat(Ellipsis.after(chars, text)).isEqualTo(shortened);
  }
}
