package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.ReviewRequest;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.worker.FinishedGoal;
import dev.solvi.engine.internal.worker.GoalRunner;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;

/** A module whose code is edited between runs. Single quotes in a file's text stand for double. */
abstract class DiffFixture {
  static final String QUOTE = "method=shop.Post#quote";

  /** Refers the applicants who scored 600 and 610. */
  static final ShopClass STRICTER = ShopClass.LOANS.with(">= 60", ">= 62");

  @TempDir Path module;
  ModuleBoundary boundary = ModuleBoundary.INFERRED;
  private int builds;
  private int runs;

  /** Makes a new build the current one, and returns the setting that names it as the earlier. */
  String build(ShopClass... sources) throws IOException {
    builds++;
    for (ShopClass source : sources) {
      source.compileInto(classes());
    }
    return "against=" + classes();
  }

  Path classes() {
    return module.resolve("build-" + builds);
  }

  Path write(String name, String text) throws IOException {
    return Files.writeString(module.resolve(name), text.replace('\'', '"'));
  }

  String read(String name) throws IOException {
    return Files.readString(module.resolve(name));
  }

  static String lines(int count, IntFunction<String> line) {
    return IntStream.rangeClosed(1, count).mapToObj(line).collect(joining("\n", "", "\n"));
  }

  /**
   * Ten applicants, on the 1st to the 10th of March, who score 560 to 650. The first is a minor.
   */
  void recordLoans(String store) throws IOException {
    build(ShopClass.LOANS);
    write(
        "inputs.jsonl",
        lines(
            10,
            n ->
                "{'time': '2025-03-%02dT12:00:00Z', 'state': {'age': %d, 'score': %d}}"
                    .formatted(n, 16 + n, 550 + 10 * n)));
    recordInputs("inputs.jsonl", store).passes();
  }

  FinishedGoal recordInputs(String inputs, String store, String... settings) throws IOException {
    return run(new DiffRequests(module, settings).recording(inputs, store), CrashGuard.NONE);
  }

  FinishedGoal diff(String baseline, String... settings) throws IOException {
    return diff(CrashGuard.NONE, baseline, settings);
  }

  FinishedGoal diff(CrashGuard crashGuard, String baseline, String... settings) throws IOException {
    return run(new DiffRequests(module, settings).diff(baseline), crashGuard);
  }

  FinishedGoal explain(String baseline, @Nullable String decision, String... settings)
      throws IOException {
    SearchSettings search =
        SearchSettings.NONE.with(new SearchSettings.Explaining(10, 300, 0, true));
    return run(
        new Request.ExplainDecisions(
            new DiffRequests(module, settings).diff(baseline), decision, search),
        CrashGuard.NONE);
  }

  FinishedGoal review(ReviewRequest request) throws IOException {
    return run(request, CrashGuard.NONE);
  }

  /** Saves a decision as a case, and returns the name of its file. */
  String saved(String baseline, int decision, String... settings) throws IOException {
    var making =
        new ReviewRequest.Making(
            new DiffRequests(module, settings).diff(baseline), 0, 1, "test", "" + decision);
    String summary =
        review(new ReviewRequest(making, null, module.resolve("saved")))
            .passes()
            .omits("Marker")
            .summary();
    return summary.substring(summary.indexOf("saved/"));
  }

  /** Runs a case file or a corpus of the module. */
  FinishedGoal test(String file, String... showValues) throws IOException {
    List<Path> path = List.of(module.resolve(file));
    boolean corpus = file.endsWith(".corpus.json");
    return run(
        new Request.Test(
            corpus ? List.of() : path,
            null,
            null,
            null,
            SearchSettings.NONE,
            corpus ? path : List.of(),
            List.of(showValues)),
        CrashGuard.NONE);
  }

  FinishedGoal pin(String corpus, String inputs, String method) throws IOException {
    var subject = new SubjectName(SubjectName.Kind.METHOD, method);
    return run(
        new Request.Pin(
            List.of(module.resolve(corpus)),
            new SubjectSelection(subject, null, null, null, List.of()),
            SourceSpec.at(module.resolve(inputs).toString()),
            List.of(),
            List.of(),
            false),
        CrashGuard.NONE);
  }

  /** Has the static method {@code serve} of a class record its decisions, as production would. */
  void serve(String type, String store, Object... more)
      throws IOException, ReflectiveOperationException {
    try (URLClassLoader loader = loader();
        DecisionStore decisions = DecisionStore.open(module.resolve(store).toString())) {
      Object[] arguments =
          Stream.concat(Stream.of(Recorder.strict(decisions)), Stream.of(more)).toArray();
      Arrays.stream(loader.loadClass("shop." + type).getMethods())
          .filter(method -> method.getName().equals("serve"))
          .findFirst()
          .orElseThrow()
          .invoke(null, arguments);
    }
  }

  FinishedGoal run(Request.Goal goal, CrashGuard crashGuard) throws IOException {
    ModuleLayout layout = nextLayout();
    try (URLClassLoader loader = loader()) {
      return new GoalRunner(layout, loader).crashGuard(crashGuard).withHtmlReport().run(goal);
    }
  }

  /** Returns the latest run's HTML report. */
  Path page() {
    return module.resolve("target/" + runs + "/solvi/index.html");
  }

  void sql(String store, String command) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + module.resolve(store));
        Statement statement = connection.createStatement()) {
      statement.execute(command);
    }
  }

  ModuleLayout nextLayout() throws IOException {
    Path target = Files.createDirectories(module.resolve("target/" + ++runs));
    return new ModuleLayout(
        "shop", module, module, List.of(), List.of(classes()), target, boundary);
  }

  URLClassLoader loader() throws IOException {
    return new URLClassLoader(
        new URL[] {classes().toUri().toURL()}, DiffFixture.class.getClassLoader());
  }
}
