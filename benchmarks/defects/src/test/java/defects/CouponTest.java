package defects;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CouponTest {
  // can pass; inputs: "WELCOME20"
  @Test
  void welcomes() {
    String code = "WELCOME20";
    int expected = 20;
    assertEquals(expected, Coupon.percent(code));
  }
}
