package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Diffs two versions of the method {@code Fee.of(int n)}, whose sources are at hand. */
abstract class CauseFixture extends DiffFixture {
  static final String FEE = "method=shop.Fee#of";

  /** Returns a class whose first member is on line 2. */
  static ShopClass fee(String members) {
    return new ShopClass("Fee", "public class Fee {\n" + members + "}\n");
  }

  /** Builds a version with its resources, and returns the settings that name it as the earlier. */
  String[] version(ShopClass code, Map<String, String> resources) throws IOException {
    String against = build(code);
    Files.createDirectories(sources().resolve("shop"));
    Files.writeString(sources().resolve("shop/" + code.name() + ".java"), code.text());
    for (Map.Entry<String, String> resource : resources.entrySet()) {
      Files.writeString(classes().resolve(resource.getKey()), resource.getValue());
    }
    return new String[] {against, "sources=" + sources()};
  }

  private Path sources() {
    return Path.of(classes() + "-sources");
  }

  @Override
  ModuleLayout nextLayout() throws IOException {
    ModuleLayout plain = super.nextLayout();
    return new ModuleLayout(
        plain.name(), module, module, List.of(sources()), plain.classes(), plain.target());
  }

  /** Records the fees of some numbers on the current version. */
  void recordFees(int... numbers) throws IOException {
    write("in.jsonl", lines(numbers.length, i -> "{'n': " + numbers[i - 1] + "}"));
    Files.deleteIfExists(module.resolve("main.jsonl"));
    recordInputs("in.jsonl", "main.jsonl", FEE).passes();
  }

  FinishedGoal diffFees(String[] earlier, String... more) throws IOException {
    return diff(
        "main.jsonl",
        Stream.of(new String[] {FEE}, earlier, more).flatMap(Stream::of).toArray(String[]::new));
  }

  /** Edits a version by pairs of texts, and diffs the fee of 100. */
  FinishedGoal edited(ShopClass code, String... pairs) throws IOException {
    String[] earlier = version(code, Map.of());
    recordFees(100);
    version(with(code, pairs), Map.of());
    return diffFees(earlier).fails();
  }

  static ShopClass with(ShopClass code, String... pairs) {
    ShopClass edited = code;
    for (int i = 0; i < pairs.length; i += 2) {
      edited = edited.with(pairs[i], pairs[i + 1]);
    }
    return edited;
  }

  /** Checks the causes of all groups, as they are shown. */
  static FinishedGoal hasCauses(FinishedGoal diff, String... expected) {
    var causes = new ArrayList<String>();
    for (JsonNode group : diff.json("diff.json").path("groups")) {
      group.path("causes").forEach(cause -> causes.add(cause.path("text").asText()));
    }
    assertThat(causes).as(diff::log).containsExactlyInAnyOrder(expected);
    return diff;
  }
}
