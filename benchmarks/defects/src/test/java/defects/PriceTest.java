package defects;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class PriceTest {
  // can pass; inputs: 2.345
  @Test
  void rounds() {
    assertEquals(new BigDecimal("2.35"), Price.round(new BigDecimal("2.345")));
  }
}
