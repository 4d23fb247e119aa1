package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

abstract class Contract {
  abstract int given();

  abstract int wanted();

  // inputs: 21
  @Test
  void anInheritedTestTakesItsSubclassesValues() {
    assertEquals(wanted(), Till.twice(given()));
  }
}
