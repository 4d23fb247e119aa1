package defects;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class CountdownTest {
  // can pass; inputs: 7
  @Test
  void leavesOneOver() {
    assertTimeoutPreemptively(Duration.ofSeconds(5), () -> assertEquals(3, Countdown.pairs(7)));
  }
}
