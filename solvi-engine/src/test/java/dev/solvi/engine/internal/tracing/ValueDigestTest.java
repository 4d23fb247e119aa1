package dev.solvi.engine.internal.tracing;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValueDigestTest {
  private record Line(String item, BigDecimal price) {
    @Override
    public String toString() {
      throw new AssertionError("the project's code was called");
    }
  }

  @Test
  void anObjectGoesByItsFieldsAndADecimalByItsValue() {
    assertThat(ValueDigest.of(new Line("tea", new BigDecimal("1.50"))))
        .isEqualTo(ValueDigest.of(new Line("tea", new BigDecimal("1.5"))))
        .isNotEqualTo(ValueDigest.of(new Line("tea", new BigDecimal("1.51"))));
  }

  @Test
  void orderCountsInAListButNotInASet() {
    assertThat(ValueDigest.of(List.of(1, 2))).isNotEqualTo(ValueDigest.of(List.of(2, 1)));
    assertThat(ValueDigest.of(new LinkedHashSet<>(List.of(1, 2))))
        .isEqualTo(ValueDigest.of(new LinkedHashSet<>(List.of(2, 1))));
  }

  @Test
  void aCyclicValueHasADigest() {
    Object[] one = {"a", null};
    Object[] other = {"b", null};
    one[1] = one;
    other[1] = other;

    assertThat(ValueDigest.of(one)).isNotEqualTo(ValueDigest.of(other));
  }
}
