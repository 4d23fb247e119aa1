package dev.solvi.regions.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Values as Java source. */
class JavaLiteralsTest {
  private record Hidden(int n) {}

  private final JavaLiterals literals =
      new JavaLiterals(new JavaImports("com.acme", Set.of("LocalDate")));

  @Test
  void aTextIsEscapedToAsciiWithoutAUnicodeEscapeForALineBreak() {
    assertThat(literals.of("\"\\\n\u00e9'")).isEqualTo("\"\\\"\\\\\\012\\u00e9'\"");
  }

  @Test
  void aNumberKeepsItsTypeSignAndScale() {
    assertThat(
            Stream.of(5L, (byte) -1, 0.1f, -0.0, Double.NaN, new BigDecimal("1.50"))
                .map(literals::of))
        .containsExactly(
            "5L", "(byte) -1", "0.1f", "-0.0", "Double.NaN", "new BigDecimal(\"1.50\")");
  }

  @Test
  void aClassWhoseSimpleNameIsTakenIsQualified() {
    assertThat(literals.of(LocalDate.EPOCH)).isEqualTo("java.time.LocalDate.parse(\"1970-01-01\")");
  }

  @Test
  void aSingleNullIsNotPassedAsVarargs() {
    assertThat(literals.of(Collections.singletonList(null)))
        .isEqualTo("Collections.singletonList(null)");
  }

  @Test
  void aClassThatATestCannotAccessIsRefused() {
    assertThatThrownBy(() -> literals.of(new Hidden(1)))
        .isInstanceOf(JavaLiterals.Unwritable.class)
        .hasMessageEndingWith("cannot be reached from a test");
  }
}
