package defects;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import org.junit.jupiter.api.Test;

class GreetingTest {
  // cannot pass; inputs: "Ada"
  @Test
  void hasAComma() {
    assertThat(Greeting.to("Ada"), is("Hello, Ada"));
  }
}
