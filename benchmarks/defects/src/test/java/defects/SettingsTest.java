package defects;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SettingsTest {
  // cannot pass; inputs:
  @Test
  void waitsHalfAMinute() {
    assertEquals(30, new Settings().seconds());
  }

  @Test
  void triesThreeTimes() {
    assertEquals(3, new Settings().retries());
  }
}
