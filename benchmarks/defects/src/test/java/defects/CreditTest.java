package defects;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CreditTest {
  // can pass; inputs: 52000
  @Test
  void goodIncomeIsGold() {
    assertThat(Credit.band(52_000L)).isEqualTo("gold");
  }
}
