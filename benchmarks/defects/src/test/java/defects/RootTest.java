package defects;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class RootTest {
  // can pass; inputs: 81.0
  @Test
  void converges() {
    assertTrue(Math.abs(Root.of(81.0) - 9.0) < 0.05);
  }
}
