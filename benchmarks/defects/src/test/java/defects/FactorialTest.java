package defects;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class FactorialTest {
  // can pass; inputs: 0
  @Test
  void startsAtOne() {
    assertEquals(1, Factorial.of(0));
  }
}
