package defects;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class LeapTest {
  // can pass; inputs: 2000
  @Test
  void knowsTheMillennium() {
    assertTrue(Leap.isLeap(2000), "2000 had 366 days");
  }
}
