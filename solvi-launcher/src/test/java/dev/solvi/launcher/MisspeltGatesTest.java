package dev.solvi.launcher;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MisspeltGatesTest {
  @ParameterizedTest
  @CsvSource({
    "minScor, minScore",
    "minscore, minScore",
    "min-score, minScore",
    "baselnie, baseline",
    "basaline, baseline",
    "fuz, fuzz",
    "limts, limits",
    "mincount, minCount",
    "sprak, spark",
    "talies, tallies",
    "honesty-tolerance, honestyTolerance",
    "rsik, risk",
    "confidenceTolerence, confidenceTolerance",
    "haed, head",
    "erace, erase",
    "prge, purge"
  })
  void aSettingThatNearlyTurnsOnACheckFailsTheBuild(String name, String meant) {
    assertThatThrownBy(() -> MisspeltGates.refuse(name, "<" + name + ">"))
        .isInstanceOf(LaunchException.class)
        .hasMessageStartingWith("<" + name + "> is no parameter")
        .hasMessageEndingWith("did you mean " + meant + "?");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sede", "timeOut", "home", "baselineUrl", "pseudonym-key", "record", "tags"})
  void anyOtherUnknownNameIsLeftToAWarning(String name) {
    assertThatCode(() -> MisspeltGates.refuse(name, name)).doesNotThrowAnyException();
  }

  @Test
  void aPropertyMayBeTheUsersOwnWhereTheCheckIsSetToo() {
    assertThatCode(() -> MisspeltGates.refuseUnlessSet("baselines", "it", Set.of("baseline")))
        .doesNotThrowAnyException();
    assertThatThrownBy(() -> MisspeltGates.refuseUnlessSet("baselines", "it", Set.of("fuzz")))
        .hasMessageEndingWith("did you mean baseline?");
  }
}
