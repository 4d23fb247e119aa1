package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The benchmark's programs, whose failing tests say in comments what their inputs are. */
@Tag("current-jackson")
class DefectiveProgramsTest {
  private static JUnitModule module;

  @BeforeAll
  static void compile(@TempDir Path target) throws IOException {
    module = new JUnitModule(Path.of("../benchmarks/defects").toAbsolutePath().normalize(), target);
  }

  @Test
  void noVariantCanChangeAnOracle() throws Exception {
    assertThat(module.inputs("defects.*"))
        .hasSizeGreaterThanOrEqualTo(25)
        .containsExactlyEntriesOf(module.statedInputs(".*Test\\.java"));
  }

  @Test
  void everyFailingTestGetsAReportAndAPassingVariantIfItHasOne() throws IOException {
    String console = module.console("defects.*");

    Map<String, JsonNode> explanations = module.explanations();

    assertThat(explanations).hasSameSizeAs(module.statedInputs(".*Test\\.java"));
    assertThat(console).doesNotContain("not explained");
    assertThat(explanations.keySet())
        .filteredOn(name -> explanations.get(name).path("turning").isNull())
        .containsExactly("GreetingTest#hasAComma", "SettingsTest#waitsHalfAMinute");
  }
}
