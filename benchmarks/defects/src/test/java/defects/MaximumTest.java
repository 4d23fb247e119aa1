package defects;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class MaximumTest {
  // can pass; inputs: [3,1,9]
  @Test
  void findsTheLast() {
    int[] values = {3, 1, 9};
    assertEquals(9, Maximum.of(values));
  }
}
