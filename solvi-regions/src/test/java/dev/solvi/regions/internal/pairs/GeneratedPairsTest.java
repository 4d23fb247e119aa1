package dev.solvi.regions.internal.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.regions.internal.TestProject;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the verdicts of {@code compare} against plain calls, over generated pairs of decisions.
 *
 * <p>{@code -Dpairs=10000} sets their count, {@code -Dpairs.from} the first one's number, and
 * {@code -Dpairs.timeLimit} the seconds for each. With {@code -Dpairs.show=true}, each pair that
 * gets no verdict is printed with its gaps.
 */
class GeneratedPairsTest {
  private static final int FIRST = Integer.getInteger("pairs.from", 0);
  private static final int COUNT = Integer.getInteger("pairs", 200);
  private static final int SECONDS = Integer.getInteger("pairs.timeLimit", 3);
  private static final int COMPILED_TOGETHER = 25;

  @TempDir Path temp;
  private final Map<String, Integer> counts = new TreeMap<>();
  private final List<String> falseClaims = new ArrayList<>();
  private int refactorings;
  private int proved;

  @Test
  void noClaimIsRefutedAndNineInTenRefactoringsAreProved() throws Exception {
    for (int from = FIRST; from < FIRST + COUNT; from += COMPILED_TOGETHER) {
      int end = Math.min(from + COMPILED_TOGETHER, FIRST + COUNT);
      compare(IntStream.range(from, end).mapToObj(Pair::numbered).toList());
    }
    counts.forEach((kind, count) -> System.out.printf("%6d %s%n", count, kind));

    assertThat(falseClaims).isEmpty();
    assertThat(proved).isGreaterThanOrEqualTo(refactorings * 9 / 10);
  }

  private void compare(List<Pair> pairs) throws IOException, ReflectiveOperationException {
    TestProject earlier = build(pairs, Pair::before);
    SolverRequest.Effort usual = SolverRequest.Effort.USUAL;
    TestProject current =
        build(pairs, Pair::after)
            .with(
                new SolverRequest.Effort(
                    SECONDS,
                    usual.seed(),
                    usual.variants(),
                    usual.maxSteps(),
                    /* describes= */ false));
    var work = new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes)));
    try (URLClassLoader before = earlier.loader();
        URLClassLoader after = current.loader()) {
      for (Pair pair : pairs) {
        current.run("com.acme." + pair.className() + "#decide", work);
        Path report = current.layout.results().resolve("compare.json");
        judge(
            pair,
            new ObjectMapper().readTree(report.toFile()),
            new PairOracle(before, after).difference(pair));
      }
    }
  }

  private void judge(Pair pair, JsonNode report, Optional<String> difference) {
    String verdict = report.get("verdict").asText();
    boolean isProof = verdict.equals("equivalent") || verdict.equals("same-code");
    if (pair.isRefactoring()) {
      assertThat(difference)
          .as("the generator's refactoring is not a true one: %s", pair)
          .isEmpty();
      refactorings++;
      proved += isProof ? 1 : 0;
    }
    if (isProof && difference.isPresent()) {
      falseClaims.add(verdict + ", but " + difference.get() + " in " + pair);
    } else if (verdict.equals("different") && pair.isRefactoring()) {
      falseClaims.add("different, by " + report.at("/changes/0") + " in " + pair);
    } else if (verdict.equals("unknown") && Boolean.getBoolean("pairs.show")) {
      System.out.println("unknown, by " + report.get("gaps") + " in " + pair);
    }

    String mutation = difference.isPresent() ? "mutations seen to differ" : "other mutations";
    counts.merge(
        (pair.isRefactoring() ? "refactorings" : mutation) + ": " + verdict, 1, Integer::sum);
  }

  private TestProject build(List<Pair> pairs, Function<Pair, String> version) {
    var project = new TestProject(temp);
    var classes = new TreeMap<>(Pair.SHARED);
    pairs.forEach(pair -> classes.put(pair.className(), version.apply(pair)));
    return project.compile(
        classes.entrySet().stream()
            .map(
                it ->
                    project.write(
                        "src/main/java/com/acme/" + it.getKey() + ".java",
                        Pair.IMPORTS + it.getValue()))
            .toArray(Path[]::new));
  }
}
