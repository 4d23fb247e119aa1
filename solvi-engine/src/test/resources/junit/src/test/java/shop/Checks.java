package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

final class Checks {
  static void doubles(int given, int wanted) {
    assertEquals(wanted, Till.twice(given));
  }
}
