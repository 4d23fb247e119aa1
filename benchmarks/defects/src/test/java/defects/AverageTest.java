package defects;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AverageTest {
  static Stream<Arguments> rows() {
    return Stream.of(Arguments.of(List.of(2, 4), 3), Arguments.of(List.of(), 0));
  }

  // can pass; inputs: []
  @ParameterizedTest
  @MethodSource("rows")
  void isTheMean(List<Integer> values, int mean) {
    check(mean, values);
  }

  private static void check(int expected, List<Integer> values) {
    assertEquals(expected, Average.of(values));
  }
}
