package defects;

import org.junit.Test;

public class PinTest {
  // can pass; inputs: "12345"
  @Test(expected = IllegalArgumentException.class)
  public void refusesFiveDigits() {
    Pin.check("12345");
  }
}
