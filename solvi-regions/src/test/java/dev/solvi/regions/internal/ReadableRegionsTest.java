package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.regions.internal.explore.Region;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Region tables in the words of the source, with examples that a person might have written. */
class ReadableRegionsTest {
  @TempDir Path temp;

  private List<String> table(String code) {
    return TestProject.desk(temp, code)
        .run(new SolverRequest.Regions(temp, false, false, false))
        .lines()
        .stream()
        .map(line -> line.text().strip().replaceAll(" {2,}", " | "))
        .toList();
  }

  @Test
  void anIntermediateValueHasItsName() {
    assertThat(
            table(
                "int decide(byte net, byte tax) { int gross = net + tax; return gross > 100 ? gross * 2 : 0; }"))
        .anyMatch(line -> line.contains("| gross > 100 | gross * 2 |"))
        .contains("with gross = net + tax");
  }

  @Test
  void aNameThatStandsForTwoValuesOrForAnInputIsNotUsed() {
    assertThat(
            table(
                "int decide(byte n) { int x = n * 2; if (x < 9) return 0; x = n * 3; return x < 30 ? 1 : 2; }"))
        .anyMatch(line -> line.contains("| n * 2 >= 9 && n * 3 < 30 |"));
    assertThat(table("int decide(long n) { n = n / 2; return n < 9 ? 0 : 1; }"))
        .anyMatch(line -> line.contains("| n / 2 < 9 |"));
  }

  @Test
  void anExampleIsHugeOnlyWhereItHasToBe() {
    String code =
        "int decide(int a, int b, int c) { if (a - b == 7 * c + 3 && b > c && c > 20) return 1; return c > 2000000000 ? 2 : 3; }";
    for (Region region : TestProject.desk(temp, code).decompose().regions()) {
      JsonNode state = region.example().query().state();
      if (region.result().toString().equals("2")) {
        assertThat(state.get("c").asLong()).isGreaterThan(2_000_000_000);
      } else {
        assertThat(state)
            .allSatisfy(value -> assertThat(value.asLong()).isBetween(-999_999L, 999_999L));
      }
    }
  }
}
