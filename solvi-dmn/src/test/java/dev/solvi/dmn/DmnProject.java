package dev.solvi.dmn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.AcceptSettings;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.RefactoringSettings;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.run.CrashGuards;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.worker.Goals;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A module with a model, on which goals run in this JVM. It sees only one of the engines. */
final class DmnProject {
  /** By the folder of its packages. */
  enum Engine {
    KIE,
    CAMUNDA,
    OPERATON;

    String folder() {
      return "org/" + name().toLowerCase(Locale.ROOT) + "/";
    }
  }

  static final String CASES =
      """
      {"dmn": "credit.dmn", "cases": [
        {"name": "good", "state": {"score": 680, "income": 1000.10, "employment": "EMPLOYED"},
         "expected": {"risk": "LOW", "outcome": "APPROVE", "limit": 300.03}},
        {"name": "fair", "state": {"score": 679, "income": 1000, "employment": "EMPLOYED"},
         "expected": {"risk": "MEDIUM", "outcome": "REFER", "limit": 0}}]}
      """;

  private static final AtomicInteger TABLES = new AtomicInteger();

  final Path base;
  List<String> shown = List.of();
  private final Path classes;
  private final Engine engine;
  private EarlierBuildFiles earlier = EarlierBuildFiles.NONE;
  private RefactoringSettings refactorings = RefactoringSettings.NONE;

  DmnProject(Path base, Engine engine) throws IOException {
    this.base = base;
    this.engine = engine;
    this.classes = Files.createDirectories(base.resolve("classes"));
    resource("credit.dmn", credit());
    write("credit.cases.json", CASES);
  }

  static String credit() throws IOException {
    return sample("credit.dmn");
  }

  static String sample(String name) throws IOException {
    try (InputStream in = DmnProject.class.getResourceAsStream("/samples/" + name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** Returns a model with these elements. */
  static String model(String name, String... elements) {
    return "<definitions xmlns='https://www.omg.org/spec/DMN/20191111/MODEL/' id='m' name='%s' namespace='urn:%s'>\n%s\n</definitions>"
        .formatted(name, name, String.join("\n", elements));
  }

  static String input(String name, String type) {
    return "<inputData id='%s' name='%s'><variable name='%s' typeRef='%s'/></inputData>"
        .formatted(name.replace(' ', '_'), name, name, type);
  }

  /** Returns a decision that requires some inputs. */
  static String decision(String name, String logic, String... inputs) {
    return "<decision id='%s' name='%s'><variable name='%s'/>%s%s</decision>"
        .formatted(
            name.replace(' ', '_'),
            name,
            name,
            Stream.of(inputs)
                .map(
                    it ->
                        "<informationRequirement><requiredInput href='#"
                            + it.replace(' ', '_')
                            + "'/></informationRequirement>")
                .collect(joining()),
            logic.startsWith("<")
                ? logic
                : "<literalExpression><text>" + escaped(logic) + "</text></literalExpression>");
  }

  /** Returns a table with one input. A rule is its cells, with a bar between them. */
  static String table(String attributes, String input, List<String> outputs, String... rules) {
    int table = TABLES.incrementAndGet();
    var xml =
        new StringBuilder(
            "<decisionTable "
                + attributes
                + "><input id='i"
                + table
                + "'><inputExpression><text>"
                + input
                + "</text></inputExpression></input>");
    outputs.forEach(name -> xml.append("<output id='" + name + table + "' name='" + name + "'/>"));
    for (String rule : rules) {
      String[] cells = escaped(rule).split("\\|", -1);
      xml.append("\n<rule id='r" + table + "-" + xml.length() + "'>");
      for (int i = 0; i < cells.length; i++) {
        xml.append(
            "<%s><text>%s</text></%1$s>"
                .formatted(i == 0 ? "inputEntry" : "outputEntry", cells[i]));
      }
      xml.append("</rule>");
    }
    return xml + "</decisionTable>";
  }

  private static String escaped(String text) {
    return text.replace("<", "&lt;").replace(">", "&gt;");
  }

  Path write(String file, String text) throws IOException {
    Files.createDirectories(base.resolve(file).getParent());
    return Files.writeString(base.resolve(file), text);
  }

  String read(String file) throws IOException {
    return Files.readString(base.resolve(file));
  }

  void resource(String file, String text) throws IOException {
    write("classes/" + file, text);
  }

  void edit(String from, String to) throws IOException {
    assertThat(read("classes/credit.dmn")).containsOnlyOnce(from);
    resource("credit.dmn", read("classes/credit.dmn").replace(from, to));
  }

  void compile(String name, String source) throws IOException {
    String file = write(name + ".java", source).toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-parameters", "-d", classes.toString(), file))
        .isZero();
  }

  /** Makes the build as it is now the earlier one. */
  void keepAsTheEarlierBuild() throws IOException {
    Path old = base.resolve("old");
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.toList()) {
        Files.copy(file, old.resolve(classes.relativize(file)));
      }
    }
    earlier = EarlierBuildFiles.of(List.of(old));
  }

  void defaults(String... defaults) {
    refactorings = new RefactoringSettings(List.of(), List.of(defaults));
  }

  Request.Test cases(SearchSettings search, String... files) {
    List<Path> paths =
        (files.length == 0 ? Stream.of("credit.cases.json") : Stream.of(files))
            .map(base::resolve)
            .toList();
    return new Request.Test(paths, null, null, null, search, List.of());
  }

  String test(String... files) throws IOException {
    return run(cases(SearchSettings.NONE, files));
  }

  /** Runs cases, written without their brackets, against another model. */
  String test(List<String> elements, String cases) throws IOException {
    resource("m.dmn", model("m", elements.toArray(String[]::new)));
    write("m.cases.json", "{\"dmn\": \"m.dmn\", \"cases\": [" + cases.replace('\'', '"') + "]}");
    return test("m.cases.json");
  }

  SubjectSelection subjects() {
    return new SubjectSelection(null, null, null, null, List.of(base.resolve("credit.cases.json")));
  }

  /** Records the scores from 590 to 709, of which every other one is retired. */
  void record() throws IOException {
    write(
        "inputs.csv",
        IntStream.range(590, 710)
            .mapToObj(score -> score + ",1000," + (score % 2 == 0 ? "EMPLOYED" : "RETIRED"))
            .collect(joining("\n", "score,income,employment\n", "\n")));
    SourceSpec inputs = SourceSpec.at(base.resolve("inputs.csv").toString());
    String store = base.resolve("prod.jsonl").toString();
    assertThat(run(new Request.Recording(subjects(), inputs, store, false, List.of(), 1, true)))
        .contains("Recorded 120 decisions");
  }

  Request.Diff diffOf(String baseline, AcceptSettings accept) {
    return new Request.Diff(
        subjects(),
        SourceSpec.at(base.resolve(baseline).toString()),
        DiffSelection.ALL,
        DiffLimits.STRICT,
        refactorings,
        earlier,
        shown,
        2,
        true,
        LogicSources.NONE,
        accept);
  }

  String diff() throws IOException {
    return run(diffOf("prod.jsonl", null));
  }

  String mutate(String... targets) throws IOException {
    return run(
        new Request.Mutate(cases(SearchSettings.NONE), 100, List.of(targets), List.of(), 0, null));
  }

  /** Returns the verdict, and then the console. */
  String run(Request.Goal goal) throws IOException {
    var layout =
        new ModuleLayout(
            "credit", base, base, List.of(classes), List.of(classes), base.resolve("target"));
    try (URLClassLoader loader = loader()) {
      Path scratch = Files.createTempDirectory(base, "scratch");
      GoalResult result =
          Goals.run(
              new GoalContext(
                  layout,
                  loader,
                  Commands.NEUTRAL,
                  Duration.ZERO,
                  scratch,
                  CrashGuards.NONE,
                  count -> {}),
              goal);
      return result.verdict()
          + "\n"
          + result.lines().stream().map(line -> line.text() + "\n").collect(joining())
          + result.summary();
    }
  }

  private URLClassLoader loader() throws IOException {
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader()) {
      @Override
      public URL getResource(String name) {
        boolean hidden =
            name.contains("/dmn/")
                && Stream.of(Engine.values())
                    .anyMatch(other -> other != engine && name.startsWith(other.folder()));
        return hidden ? null : super.getResource(name);
      }
    };
  }
}
