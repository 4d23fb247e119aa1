package dev.solvi.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ArgLineTest {
  @Test
  void quotesKeepBlanksAndEachOtherAndBackslashesStay() {
    assertThat(ArgLine.parse(" -Da=\"b c\"\n\t'-Dd=\"e\"'  -Df=C:\\g\\ \"\"", Map.of()))
        .containsExactly("-Da=b c", "-Dd=\"e\"", "-Df=C:\\g\\");
  }

  @Test
  void placeholdersMayNestAndUnknownOrEndlessOnesVanish() {
    var properties =
        Map.of("argLine", "${agent} -ea", "agent", "-javaagent:$1.jar", "loop", "@{loop}");

    assertThat(ArgLine.parse("@{argLine} @{unknown} @{loop}", properties))
        .containsExactly("-javaagent:$1.jar", "-ea");
  }

  @Test
  void anOpenQuoteIsAnError() {
    assertThatThrownBy(() -> ArgLine.parse("-Da='b", Map.of()))
        .hasMessage("argLine has a quote that is never closed");
  }
}
