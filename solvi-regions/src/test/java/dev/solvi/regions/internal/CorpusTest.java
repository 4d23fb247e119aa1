package dev.solvi.regions.internal;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.solvi.regions.internal.explore.RegionSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The shared corpus states each method's number of paths. */
class CorpusTest {
  private static final Path DATA = Path.of(System.getProperty("shared.data", "absent"), "regions");
  private static final Map<String, Integer> PATHS =
      Map.ofEntries(
          entry("m01Fare", 4),
          entry("m02Authorize", 8),
          entry("m03Shipping", 12),
          entry("m04Order", 5),
          entry("m05Instalment", 6),
          entry("m06Loan", 7),
          entry("m07Tax", 9),
          entry("m08Underwrite", 8),
          entry("m09Fee", 5),
          entry("m10Refund", 9),
          entry("m12Basket", 158));
  private static final String NO_SCORE = "{\"age\": 30, \"score\": null, \"existing\": true}";

  @TempDir Path temp;

  @BeforeEach
  void needsTheData() {
    assumeTrue(Files.isDirectory(DATA), "the corpus is not at " + DATA);
  }

  static Stream<String> methods() {
    return PATHS.keySet().stream().sorted();
  }

  @ParameterizedTest
  @MethodSource("methods")
  void givesTheStatedPaths(String method) {
    var project = new TestProject(temp).compile(DATA.resolve("Corpus.java")).withoutNaN();
    project.withCases("Corpus#m08Underwrite", NO_SCORE);
    RegionSet found = project.decompose("Corpus#" + method);
    assertThat(found.regions()).hasSize(PATHS.get(method));
    RegionOracle.confirm(found);
  }

  @Test
  void findsTwoMorePathsWithNaN() {
    RegionSet found =
        new TestProject(temp)
            .compile(DATA.resolve("Corpus.java"))
            .allowingNaN()
            .decompose("Corpus#m06Loan");
    assertThat(found.gaps()).isEmpty();
    assertThat(found.regions())
        .hasSize(9)
        .extracting(region -> region.example().result().toString())
        .contains("\"NAN\"");
  }

  @Test
  void givesTheSamePathsFromJavac25() throws Exception {
    var project = new TestProject(temp);
    ForkedJvm.run(
        ForkedJvm.jdk25(),
        "javac",
        "-g",
        "-d",
        project.classes.toString(),
        DATA.resolve("Corpus.java").toString(),
        DATA.resolve("Corpus21.java").toString());
    var expected = new ArrayList<>(List.of("Corpus21#m11Route: 7 regions, complete"));
    PATHS.forEach(
        (method, paths) -> expected.add("Corpus#" + method + ": " + paths + " regions, complete"));
    project.withCases("Corpus#m08Underwrite", NO_SCORE);
    assertThat(
            ForkedJvm.regionsOn25(
                project, expected.stream().map(line -> line.replaceFirst(":.*", "")).toList()))
        .containsAll(expected);
  }
}
