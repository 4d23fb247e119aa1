package dev.solvi.engine.internal.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DecisionPlaceTest {
  @Test
  void anAddressWithAHiddenNameFindsItsDecisionWhereTheNameIsShown() {
    var place = new DecisionPlace(JoinedBaseline.NUMBERS_PER_FILE + 7, "acme.csv", "line", 7);

    assertThat(place.isAt("acme.csv:7")).isTrue();
    assertThat(place.isAt("*.csv (file 2):7")).isTrue();
    assertThat(place.isAt("*.csv (file 1):7")).isFalse();
    assertThat(place.isAt("*.csv (file 2):8")).isFalse();
  }
}
