package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Catalog;
import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.internal.json.JsonReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;

/** Compiles a class {@code shop.Rules}, and mutates it as the goal does. */
abstract class MutationFixture {
  private static final String HEAD =
      "package shop; import dev.solvi.*; import java.math.*; import java.time.*; import java.util.*; ";

  @TempDir Path module;
  double minScore = 100;
  List<String> targets = List.of();
  List<String> excludes = List.of();
  int maxMutants;
  IntFunction<CrashGuard> crashGuards = mutant -> CrashGuard.NONE;
  private int runs;

  Path classes() {
    return module.resolve("target/classes");
  }

  void compile(String code) throws IOException {
    Path source = Files.createDirectories(module.resolve("src/shop")).resolve("Rules.java");
    Files.writeString(source, HEAD + code);
    String core = GoalRunner.locationOf(Catalog.class).toString();
    var errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                errors,
                errors,
                "-g",
                "-proc:none",
                "-cp",
                core,
                "-d",
                classes().toString(),
                source.toString());
    assertThat(status).as(() -> errors.toString(UTF_8)).isZero();
  }

  /** Single quotes stand for double. */
  void write(String file, String json) throws IOException {
    Files.writeString(module.resolve(file), json.replace('\'', '"'));
  }

  /** Writes cases for {@code Rules.decide}, each given as its state, an arrow, and its answer. */
  void cases(String... cases) throws IOException {
    write(
        "cases.json",
        Stream.of(cases)
            .map(each -> "{'state': {" + each.replace(" -> ", "}, 'expected': {'decide': ") + "}}")
            .collect(joining(",\n", "{'method': 'shop.Rules#decide', 'cases': [\n", "]}")));
  }

  FinishedGoal mutate() throws IOException {
    return mutate(Files.createDirectories(module.resolve("scratch" + runs++)));
  }

  FinishedGoal mutate(Path scratch) throws IOException {
    ModuleLayout layout =
        GoalRunner.layout("shop", module, List.of(module.resolve("src")), classes());
    var test =
        new Request.Test(
            CaseFiles.find(List.of(module)),
            null,
            null,
            null,
            SearchSettings.NONE,
            CaseFiles.corpora(List.of(module)));
    try (var loader =
        new URLClassLoader(new URL[] {classes().toUri().toURL()}, getClass().getClassLoader())) {
      return new GoalRunner(layout, loader)
          .scratch(scratch)
          .mutantGuards(crashGuards)
          .run(new Request.Mutate(test, minScore, targets, excludes, maxMutants, null));
    }
  }

  JsonNode results() throws IOException {
    return JsonReader.parse(Files.readString(module.resolve("target/solvi/mutate.json")));
  }

  /** Returns one key of each mutant that has one of the statuses, or of all without any. */
  List<String> mutants(String key, String... statuses) throws IOException {
    var values = new ArrayList<String>();
    for (JsonNode mutant : results().get("mutants")) {
      if (statuses.length == 0 || List.of(statuses).contains(mutant.get("status").asText())) {
        values.add(mutant.get(key).asText().replace('"', '\''));
      }
    }
    return values;
  }
}
