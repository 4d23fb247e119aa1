package defects;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PalindromeTest {
  // can pass; inputs: "Level"
  @ParameterizedTest
  @ValueSource(strings = {"noon", "Level"})
  void readsBothWays(String word) {
    assertTrue(Palindrome.is(word));
  }
}
