package defects;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class ShippingTest {
  // can pass; inputs: 5000
  @Test
  void isFreeFromFifty() {
    assertEquals(0, Shipping.fee(5000));
  }

  @Test
  void isChargedBelow() {
    assertEquals(490, Shipping.fee(1200));
  }
}
