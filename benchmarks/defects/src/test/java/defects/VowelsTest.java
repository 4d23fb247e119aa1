package defects;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.api.Test;

class VowelsTest {
  // can pass; inputs: "E"
  @Test
  void knowsCapitals() {
    assertThat(Vowels.isVowel('E'), is(true));
  }
}
