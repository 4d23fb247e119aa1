package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.explain.junit.JUnitTestFinder;
import dev.solvi.engine.internal.explain.junit.JUnitTestSelector;
import dev.solvi.engine.internal.explain.junit.TestExplainer;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.TestSelection;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A module with JUnit tests, compiled as Maven would. */
final class JUnitModule {
  private final ModuleLayout layout;
  private final ClassLoader loader;
  SearchSettings search =
      SearchSettings.NONE.with(new SearchSettings.Explaining(100, 100, 0, true));
  CrashGuard crashGuard = CrashGuard.NONE;
  List<String> announced = List.of();

  /** Compiles the sources below a folder into another. */
  JUnitModule(Path base, Path target) throws IOException {
    List<Path> roots = List.of(base.resolve("src/main/java"), base.resolve("src/test/java"));
    List<Path> classes = List.of(target.resolve("test-classes"), target.resolve("classes"));
    this.layout = new ModuleLayout("shop", base, base, roots, classes, target);
    String classPath = classes.get(1) + File.pathSeparator + System.getProperty("java.class.path");
    compile(roots.get(0), classes.get(1), classPath);
    compile(roots.get(1), classes.get(0), classPath);
    this.loader =
        new URLClassLoader(
            new URL[] {classes.get(0).toUri().toURL(), classes.get(1).toUri().toURL()},
            getClass().getClassLoader());
    search = search.with(new SearchSettings.Variation(0, "", List.of(), List.of(), 20_000));
  }

  private static void compile(Path root, Path classes, String classPath) throws IOException {
    var arguments =
        new ArrayList<>(
            List.of("-g", "-proc:none", "-nowarn", "-d", "" + classes, "-cp", classPath));
    try (Stream<Path> files = Files.walk(root)) {
      files.filter(Files::isRegularFile).forEach(file -> arguments.add(file.toString()));
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
  }

  /** Runs the goal. */
  FinishedGoal explain(boolean reported, String... selectors) throws IOException {
    Files.deleteIfExists(layout.results().resolve("explain.json"));
    var request =
        new Request.ExplainTests(new TestSelection(List.of(selectors), reported, "UTF-8"), search);
    GoalRunner runner = runner();
    announced = runner.announced;
    return runner.run(request);
  }

  private GoalRunner runner() {
    return new GoalRunner(layout, loader).crashGuard(crashGuard);
  }

  String console(String... selectors) throws IOException {
    return explain(false, selectors).console();
  }

  /** Returns the explanations of the last run by their names. */
  Map<String, JsonNode> explanations() throws IOException {
    var all = new LinkedHashMap<String, JsonNode>();
    JsonReader.parse(Files.readString(layout.results().resolve("explain.json")))
        .path("explanations")
        .forEach(explanation -> all.put(explanation.path("name").asText(), explanation));
    return all;
  }

  /** Returns, for each test that is selected, the values of all that its variants can change. */
  Map<String, String> inputs(String selector) throws Exception {
    GoalContext context = runner().context();
    var inputs = new TreeMap<String, String>();
    try (var explainer = new TestExplainer(context, UTF_8, search, SlotLimits.none())) {
      explainer.survey().add(JUnitTestSelector.of(selector), false);
      for (JUnitTestFinder.Finding finding : explainer.survey().findings()) {
        var values = new StringJoiner(", ");
        explainer
            .families()
            .prepare(finding)
            .get(0)
            .state()
            .forEach(it -> values.add(JsonWriter.compact(it)));
        inputs.put(
            finding.test().name().replaceFirst(".*#", "").replaceFirst("\\[.*", ""),
            values.toString());
      }
    }
    return inputs;
  }

  /** Returns what the comments above the tests say their inputs are, by method. */
  Map<String, String> statedInputs(String filePattern) throws IOException {
    var stated = new TreeMap<String, String>();
    try (Stream<Path> files = Files.walk(layout.roots().get(1))) {
      for (Path file :
          files.filter(it -> it.getFileName().toString().matches(filePattern)).toList()) {
        Pattern.compile("(?s)inputs:([^\\n]*).*?void (\\w+)")
            .matcher(Files.readString(file))
            .results()
            .forEach(match -> stated.put(match.group(2), match.group(1).strip()));
      }
    }
    return stated;
  }
}
