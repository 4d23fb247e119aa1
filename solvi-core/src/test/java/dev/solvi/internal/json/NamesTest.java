package dev.solvi.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class NamesTest {
  private final Random random = new Random(1);

  @Test
  void aKeyKeepsOnlyTheDashesThatAreSigns() {
    assertThat(Names.key("-Credit_Score-2 AA-")).isEqualTo("-creditscore2aa-");
  }

  @Test
  void namesHaveTheSameKeyJustIfTheirKeysAreEqual() {
    int alike = 0;
    for (int i = 0; i < 20_000; i++) {
      String one = name();
      String other = name();
      boolean equal = Names.key(one).equals(Names.key(other));

      assertThat(Names.haveSameKey(one, other)).as("%s|%s", one, other).isEqualTo(equal);
      alike += equal ? 1 : 0;
    }
    assertThat(alike).isGreaterThan(1_000);
  }

  private String name() {
    var name = new StringBuilder();
    random.ints(random.nextInt(5), 0, 7).forEach(i -> name.append("iIİb_- ".charAt(i)));
    return name.toString();
  }
}
