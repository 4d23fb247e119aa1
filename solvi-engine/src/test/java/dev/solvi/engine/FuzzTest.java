package dev.solvi.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.acme.desk.Screening;
import dev.solvi.DecisionSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FuzzTest extends CaseFileFixture {
  private static final Map<String, Object> STATE =
      new TreeMap<>(
          Map.of("amount", 1200, "months", 12, "customer", "Ada", "tags", List.of("new")));

  @Test
  void mutationsAreRepeatableAndOfEveryBasicKind() {
    List<Map<String, Object>> mutations = Fuzz.mutations(STATE, 400, 7);

    assertThat(mutations)
        .hasSize(400)
        .doesNotContain(STATE)
        .isEqualTo(Fuzz.mutations(STATE, 400, 7))
        .isNotEqualTo(Fuzz.mutations(STATE, 400, 8));
    assertThat(mutations)
        .anyMatch(state -> !state.containsKey("amount"))
        .anyMatch(state -> state.containsKey("amount") && state.get("amount") == null)
        .anyMatch(state -> "NaN".equals(state.get("amount")))
        .anyMatch(state -> state.get("amount") instanceof Map)
        .anyMatch(state -> "A".equals(state.get("customer")))
        .anyMatch(state -> List.of(7).equals(state.get("tags")))
        .anyMatch(state -> state.size() > STATE.size());
  }

  @Test
  void fuzzesASystemThatIsAlreadyBuilt() {
    assertThat(Fuzz.fuzz(DecisionSystem.of(new Screening()), STATE, 300, 0))
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.problem()).startsWith("instalment threw ArithmeticException");
              assertThat(finding.state()).containsEntry("months", 0).containsEntry("amount", 1200);
            });
  }

  @Test
  void aFindingFailsARunOfCases() {
    Cases cases =
        Cases.in(
            write(
                "cases.json",
                "{'method': 'com.acme.desk.Hazards#exits', 'cases': [{'state': {'code': 1}, 'expected': {'exits': 1}}]}"));

    CaseRun run = cases.fuzz(50, 0).run();

    assertThat(cases.run().ok()).isTrue();
    assertThat(run.ok()).isFalse();
    assertThat(run.findings())
        .singleElement()
        .extracting(Fuzz.Finding::state)
        .isEqualTo(Map.of("code", 77));
  }

  @Test
  void aSearchThatTestedNothingIsNoEmptyList() {
    DecisionSystem system = DecisionSystem.of(new Screening());
    assertThatIllegalStateException()
        .isThrownBy(() -> Fuzz.fuzz(system, STATE, 0, 0))
        .withMessageStartingWith("Fuzzing tested nothing");
  }

  @Test
  void corporaAloneAreNotFuzzedInSilence(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("a.corpus.json"),
        "{\"method\": \"java.lang.Boolean#toString(boolean)\", \"rows\": []}");
    assertThat(Cases.in(folder).fuzz(10, 0).run().toString()).contains("Nothing was fuzzed");
  }
}
