package defects;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class HeatTest {
  // can pass; inputs: 100.0
  @Test
  public void boils() {
    assertEquals("boiling", 212.0, Heat.fahrenheit(100.0), 0.001);
  }
}
