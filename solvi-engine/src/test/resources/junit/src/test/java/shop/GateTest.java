package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class GateTest {
  @Test
  void neverEnds() {
    assertEquals(10, Gate.rounds(0));
  }

  @Test
  void neverEndsEither() {
    assertEquals(5, Gate.rounds(0));
  }
}
