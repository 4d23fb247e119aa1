package defects;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.api.Test;

class DivisorTest {
  // can pass; inputs: 12, 18
  @Test
  void isCommon() {
    assertThat(Divisor.greatest(12, 18), is(6));
  }
}
