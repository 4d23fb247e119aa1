package com.acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GradeTest {
  @ParameterizedTest
  @CsvSource({"95, A", "90, A"})
  void follows(int points, String grade) throws InterruptedException {
    assertEquals(grade, Grade.of(points));
  }
}
