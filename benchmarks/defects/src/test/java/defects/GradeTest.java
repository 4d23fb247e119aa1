package defects;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GradeTest {
  // can pass; inputs: 90
  @ParameterizedTest
  @CsvSource({"95, A", "90, A", "80, B"})
  void follows(int points, String grade) {
    assertEquals(grade, Grade.of(points));
  }
}
