package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles.Jar;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.SolverBackend;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same code on two versions of a library, which it uses through another. */
class ComparedLibrariesTest {
  private static final String FEE = "int decide(int n) { return Tariff.fee(n); }";

  @TempDir Path temp;
  private GoalResult outcome;

  @Test
  void anUpgradeThatMovesAnAnswerFailsTheBuild() throws IOException {
    JsonNode report = compare(FEE, "n > 5 ? 1 : 0", "n > 7 ? 1 : 0");

    assertThat(outcome.verdict()).isEqualTo(GoalResult.Verdict.FAILED);
    assertThat(report.at("/changes/0/constraints").toString()).isEqualTo("[\"5 < n <= 7\"]");
  }

  @Test
  void oneThatMovesNoneIsProved() throws IOException {
    assertThat(compare(FEE, "n > 5 ? 1 : 0", "n >= 6 ? 1 : 0").get("verdict").asText())
        .isEqualTo("equivalent");
  }

  @Test
  void oneThatTheDecisionDoesNotUseLeavesItTheSameCode() throws IOException {
    assertThat(compare("int decide(int n) { return n; }", "1", "2").get("verdict").asText())
        .isEqualTo("same-code");
  }

  private JsonNode compare(String decision, String rateThen, String rateNow) throws IOException {
    TestProject earlier = compiled(decision, rateThen);
    TestProject current = compiled(decision, rateNow);
    List<Jar> libraries =
        List.of(
            new Jar("org.a:rates", "1", movedToAJar(earlier, "Rates")),
            new Jar("org.b:tariff", "1", movedToAJar(earlier, "Tariff")));
    URL[] classPath = {
      current.classes.toUri().toURL(),
      movedToAJar(current, "Rates").toUri().toURL(),
      libraries.get(1).file().toUri().toURL()
    };
    Files.delete(current.classes.resolve("com/acme/Tariff.class"));
    var work =
        new SolverRequest.Compare(
            new EarlierBuildFiles(List.of(earlier.classes), libraries, List.of(), "version 1"));
    try (var loader = new URLClassLoader(classPath, getClass().getClassLoader())) {
      outcome = SolverBackend.find().run(current.task("com.acme.Desk#decide", work, loader));
    }
    return new ObjectMapper().readTree(current.layout.results().resolve("compare.json").toFile());
  }

  private TestProject compiled(String decision, String rate) {
    var project = new TestProject(temp);
    return project.compile(
        source(project, "Desk", decision),
        source(project, "Tariff", "public static int fee(int n) { return Rates.of(n); }"),
        source(project, "Rates", "public static int of(int n) { return " + rate + "; }"));
  }

  private static Path source(TestProject project, String name, String members) {
    return project.write(
        "src/main/java/com/acme/" + name + ".java",
        "package com.acme; public class " + name + " { " + members + " }");
  }

  private static Path movedToAJar(TestProject project, String name) throws IOException {
    Path file = project.folder.resolve(name + ".jar");
    try (FileSystem jar = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
      Files.move(
          project.classes.resolve("com/acme/" + name + ".class"),
          Files.createDirectories(jar.getPath("com/acme")).resolve(name + ".class"));
    }
    return file;
  }
}
