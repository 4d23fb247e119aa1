package defects;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class BasketTest {
  private final Basket basket = new Basket();

  @Nested
  class WithTwoItems {
    @BeforeEach
    void fill() {
      basket.add(2, 250);
    }

    // can pass; inputs: 2, 250, 1, 400
    @Test
    void aThirdBringsARebate() {
      basket.add(1, 400);
      assertThat(basket.rebate()).isBetween(5, 15);
    }
  }
}
