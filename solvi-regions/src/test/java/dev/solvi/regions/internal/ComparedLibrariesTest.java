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
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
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
  void oneThatTheDecisionDoesNotUseIsProvedToo() throws IOException {
    assertThat(compare("int decide(int n) { return n; }", "1", "2").get("verdict").asText())
        .isEqualTo("equivalent");
  }

  @Test
  void oneThatIsReachedByReflectionFailsTheBuild() throws IOException {
    String decision =
        """
        final int fee;
        Desk() throws Exception { fee = (int) Class.forName("com.acme.Ra".concat("tes")).getMethod("of", int.class).invoke(null, 0); }
        int decide(int n) { return n + fee; }""";
    assertThat(compare(decision, "1", "2").get("verdict").asText()).isEqualTo("different");
    assertThat(outcome.verdict()).isEqualTo(GoalResult.Verdict.FAILED);
  }

  @Test
  void aJarWithOnlyResourcesIsALibrary() throws IOException {
    String decision =
        "boolean decide(int n) { return n > Integer.parseInt(java.util.ResourceBundle.getBundle(\"limits\").getString(\"most\")); }";
    Path then = jar("limits-1.jar", "limits.properties", "most=5");
    assertThat(
            compare(decision, then, jar("limits-2.jar", "limits.properties", "most=7"))
                .at("/changes/0/constraints")
                .toString())
        .isEqualTo("[\"5 < n <= 7\"]");
    assertThat(outcome.verdict()).isEqualTo(GoalResult.Verdict.FAILED);
    assertThat(
            compare(decision, then, Files.copy(then, temp.resolve("copy.jar")))
                .get("verdict")
                .asText())
        .isEqualTo("same-code");
  }

  @Test
  void anUpgradeOfALibraryThatStaysTodaysIsAGap() throws IOException {
    String decision =
        "int decide(int n) { return n + com.fasterxml.jackson.core.JsonToken.VALUE_NULL.id(); }";
    Path then = jar("jackson-core-2.0.jar", "com/fasterxml/jackson/core/JsonToken.class", "");
    JsonNode report = compare(decision, then, jar("other.jar", "other.txt", ""));
    assertThat(report.get("verdict").asText()).isEqualTo("unknown");
    assertThat(report.at("/gaps/0/where").asText()).isEqualTo("jackson-core-2.0.jar");
  }

  private Path jar(String name, String entry, String text) throws IOException {
    try (var out = new ZipOutputStream(Files.newOutputStream(temp.resolve(name)))) {
      out.putNextEntry(new ZipEntry(entry));
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return temp.resolve(name);
  }

  private JsonNode compare(String decision, Path jarThen, Path jarNow) throws IOException {
    TestProject current = TestProject.desk(temp, decision);
    URL[] classPath = {current.classes.toUri().toURL(), jarNow.toUri().toURL()};
    return compare(current, current, List.of(new Jar("org.a:a", "1", jarThen)), classPath);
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
    return compare(earlier, current, libraries, classPath);
  }

  private JsonNode compare(
      TestProject earlier, TestProject current, List<Jar> libraries, URL[] classPath)
      throws IOException {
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
