package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.SolverRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A comparison holds for lists and loops of any length, or says that it does not. */
class UnboundedProofsTest {
  @TempDir Path temp;

  private JsonNode compare(String before, String after) throws IOException {
    TestProject earlier = TestProject.desk(temp, before);
    TestProject current = TestProject.desk(temp, after);
    current.run(new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes))));
    return new ObjectMapper().readTree(current.layout.results().resolve("compare.json").toFile());
  }

  @Test
  void aLoopThatBecomesAStreamIsEquivalentForAnyNumberOfItems() throws IOException {
    JsonNode report =
        compare(
            "int decide(List<Integer> xs) { int s = 7; for (int x : xs) if (x > 0) s += x; return s; }",
            "int decide(List<Integer> xs) { return 7 + xs.stream().filter(x -> x > 0).mapToInt(x -> x).sum(); }");

    assertThat(report.get("verdict").asText()).as("%s", report).isEqualTo("equivalent");
    assertThat(report.get("domain").toString()).contains("xs: any number of items");
  }

  @Test
  void aFailedProofIsNeitherAProofNorADifference() throws IOException {
    String before =
        "int decide(int[] xs) { int n = 0; for (int x : xs) n += x > 0 ? 1 : 0; return n > 700 ? 1 : 0; }";

    assertThat(compare(before, before.replace("700", "900")).get("verdict").asText())
        .isNotEqualTo("equivalent");
    assertThat(
            compare(before, before.replace("n > 700", "n > 700 || n < -5 && xs.length == 0"))
                .get("verdict")
                .asText())
        .isNotEqualTo("different");
  }

  private JsonNode regions(String code) throws IOException {
    TestProject project = TestProject.desk(temp, code);
    project.run(new SolverRequest.Regions(project.folder, false, false, false));
    Path report = project.layout.results().resolve("regions.json");
    return new ObjectMapper().readTree(report.toFile()).at("/systems/0");
  }

  @Test
  void regionsAreCompleteIfOnlyTheSizeIsAskedForAndNoneIsMissing() throws IOException {
    JsonNode all =
        regions(
            "int decide(List<String> xs) { return xs.isEmpty() ? 0 : xs.size() > 2 ? 5 : xs.size(); }");
    assertThat(all.get("complete").asBoolean()).as("%s", all).isTrue();
    assertThat(all.get("domain").toString()).contains("xs: any number of items");

    JsonNode some = regions("int decide(List<String> xs) { return xs.size() > 700 ? 1 : 0; }");
    assertThat(some.get("complete").asBoolean()).isFalse();
  }
}
