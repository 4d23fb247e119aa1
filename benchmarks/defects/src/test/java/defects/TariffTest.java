package defects;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TariffTest {
  // can pass; inputs: "SILVER"
  @Test
  void silverGetsARebate() {
    assertThat(Tariff.rebate(Tariff.Tier.SILVER)).isGreaterThan(4);
  }
}
