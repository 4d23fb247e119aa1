package defects;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class AgeTest {
  // can pass; inputs: "2008-03-01", "2026-03-01"
  @Test
  void comesOfAgeOnTheDay() {
    assertTrue(Age.isAdult(LocalDate.of(2008, 3, 1), LocalDate.parse("2026-03-01")));
  }
}
