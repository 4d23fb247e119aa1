package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.SolverRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A comparison holds for all values of the declared types, or within the user's limits. */
class ComparedBoundsTest {
  @TempDir Path temp;

  /** Compares code in which {@code «old¦new»} marks what is changed. */
  private JsonNode compare(String code, UnaryOperator<TestProject> settings) throws IOException {
    String edit = "«(.*?)¦(.*?)»";
    TestProject earlier = TestProject.desk(temp, code.replaceAll(edit, "$1"));
    TestProject current = settings.apply(TestProject.desk(temp, code.replaceAll(edit, "$2")));
    current.run(new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes))));
    return new ObjectMapper().readTree(current.layout.results().resolve("compare.json").toFile());
  }

  private void assertVerdict(String verdict, String code, UnaryOperator<TestProject> settings)
      throws IOException {
    JsonNode report = compare(code, settings);
    assertThat(report.get("verdict").asText()).as("%s: %s", code, report).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          int decide(List<Integer> xs) { return xs.stream().limit(«5¦6»).mapToInt(x -> x).sum(); }
          int decide(List<Integer> xs) { int s = 0, n = 0; for (int x : xs) { n++; s += n % «4¦5» == 0 ? 0 : x; } return s; }
          int decide(List<Integer> xs) { return xs.size() / 4 * «10¦99»; }
          boolean decide(List<Boolean> xs) { return xs.stream().filter(x -> x).count() >= «5¦50»; }
          """)
  void aChangeBeyondTheUsualValuesIsFound(String code) throws IOException {
    assertVerdict("different", code, project -> project);
  }

  @Test
  void aLengthThatIsNotTriedIsAGapUnlessTheUserRulesItOut() throws IOException {
    String code =
        "int decide(int[] xs) { int n = 0; for (int x : xs) n = x > 0 ? n + 1 : n; return n > «700¦900» ? 1 : 0; }";
    JsonNode report = compare(code, project -> project);
    assertThat(report.get("verdict").asText()).isEqualTo("unknown");
    assertThat(report.get("gaps").toString()).contains("solvi.maxItems=3");
    assertVerdict("equivalent", code, project -> project.maxItems(3));
  }
}
