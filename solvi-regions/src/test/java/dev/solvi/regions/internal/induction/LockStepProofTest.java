package dev.solvi.regions.internal.induction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.regions.internal.TestProject;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicDecisionLoader;
import dev.solvi.regions.internal.explore.RegionSplitter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Proofs alone, with no search before them that might find a difference first. Each paragraph of a
 * file is a class's members, in which {@code «old¦new»} marks an edit.
 */
class LockStepProofTest {
  private static final String HEAD =
      "package com.acme; import java.math.*; import java.time.*; import java.util.*; import java.util.stream.*;";
  private static final String TYPES =
      """
      public class Types {
        public record Line(int units, BigDecimal cost, String name) {}
        public record Order(String id, List<Line> lines) {}
        public record Sum(long cents) { public Sum plus(long more) { return new Sum(cents + more); } }
        public static class Box { public int n; }
        public enum Kind { A, B, C }
        public interface Stock { List<Integer> findAll(); int count(int id); void save(int n); void delete(int n); }
      }
      """;

  @TempDir Path temp;

  @TestFactory
  Stream<DynamicTest> refactoringsAreProved() throws IOException {
    return pairsIn("equivalent.txt", true);
  }

  @TestFactory
  Stream<DynamicTest> versionsThatDifferAreNot() throws IOException {
    return pairsIn("different.txt", false);
  }

  private Stream<DynamicTest> pairsIn(String file, boolean proved) throws IOException {
    List<String> pairs;
    try (InputStream in = LockStepProofTest.class.getResourceAsStream("/induction/" + file)) {
      pairs = List.of(new String(in.readAllBytes(), UTF_8).split("\\R\\R"));
    }
    SymbolicDecisionLoader earlier = build(pairs, "$1").compared();
    TestProject project = build(pairs, "$2");
    SymbolicDecisionLoader current = project.compared();
    SymbolicDecisionLoader withoutNull = project.withoutNull().compared();
    ClassLoader loader = project.loader();
    RegionSplitter shared = project.decomposer();
    return IntStream.range(0, pairs.size())
        .mapToObj(
            i ->
                dynamicTest(
                    pairs.get(i).lines().findFirst().orElseThrow(),
                    () -> {
                      var work = new SolverRequest.Regions(temp, false, false, false);
                      SubjectSpec spec =
                          project
                              .task("com.acme.P" + i + "#decide", work, loader)
                              .subjects()
                              .get(0)
                              .spec();
                      SymbolicDecision decision =
                          (pairs.get(i).contains("none null") ? withoutNull : current)
                              .of(spec, List.of(), temp)
                              .get(0);
                      boolean holds =
                          LockStepProof.of(shared.limitedTo(500), decision, earlier::counterpart)
                              .isPresent();
                      assertThat(holds).as(pairs.get(i)).isEqualTo(proved);
                    }));
  }

  private TestProject build(List<String> pairs, String side) {
    var project = new TestProject(temp);
    Stream<Path> classes =
        IntStream.range(0, pairs.size())
            .mapToObj(
                i ->
                    project.write(
                        "src/main/java/com/acme/P" + i + ".java",
                        "%s import com.acme.Types.*; public class P%s {\n%s\n}"
                            .formatted(
                                HEAD,
                                i,
                                pairs
                                    .get(i)
                                    .replace("Desk", "P" + i)
                                    .replaceAll("(?s)«(.*?)¦(.*?)»", side))));
    Path types = project.write("src/main/java/com/acme/Types.java", HEAD + TYPES);
    return project.compile(Stream.concat(Stream.of(types), classes).toArray(Path[]::new));
  }
}
