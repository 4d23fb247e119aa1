package peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.explain.junit.Selector;
import dev.solvi.engine.internal.explain.junit.Survey;
import dev.solvi.engine.internal.explain.junit.TestExperiment;
import dev.solvi.engine.internal.explain.junit.TestExplainer;
import dev.solvi.engine.internal.explain.source.Javac;
import dev.solvi.engine.internal.explain.source.SourceFile;
import dev.solvi.engine.internal.lab.Lab;
import dev.solvi.engine.internal.probe.Watch;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.vary.Limits;
import dev.solvi.engine.internal.vary.Slot;
import dev.solvi.engine.internal.vary.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/**
 * Measures the peers of the search, for the benchmark: 50 random variants of each failing test, and
 * compiling the test again. It writes a line for each seed and test to target/peers.tsv.
 */
class Peers {
  private static final int VARIANTS = 50;
  private static final int COMPILATIONS = 4;

  @Test
  void measure() throws Exception {
    Path base = Path.of("").toAbsolutePath();
    var layout =
        new Layout(
            "defects",
            base,
            base,
            List.of(base.resolve("src/main/java"), base.resolve("src/test/java")),
            List.of(base.resolve("target/test-classes"), base.resolve("target/classes")),
            base.resolve("target"));
    var setting =
        new TestExplainer.Setting(
            layout, getClass().getClassLoader(), UTF_8, Duration.ZERO, Attendant.NONE);
    var lines = new ArrayList<String>();
    try (var explainer = new TestExplainer(setting, Search.NONE, Limits.none());
        var javac = new Javac(Lab.classPath())) {
      explainer.survey().add(Selector.of("defects.*"), false);
      // The round before seed 0 warms up both the compiler and the launcher.
      for (int seed = -1; seed < Integer.getInteger("seeds"); seed++) {
        for (Survey.Finding finding : explainer.survey().findings()) {
          Path file =
              base.resolve(
                  "src/test/java/"
                      + finding.test().className().replaceFirst("\\$.*", "").replace('.', '/')
                      + ".java");
          var line = new StringJoiner("\t").add("" + seed).add(finding.test().name());
          vary(explainer.families().prepare(finding).get(0), seed, line);
          List<SourceFile> source = List.of(new SourceFile(file, Files.readString(file)));
          long start = System.nanoTime();
          for (int i = 0; i < COMPILATIONS; i++) {
            if (!javac.compile(source).problems().isEmpty()) {
              throw new IllegalStateException(file + " does not compile");
            }
          }
          lines.add(line.add("" + (System.nanoTime() - start) / 1e6 / COMPILATIONS).toString());
        }
      }
    }
    Files.write(base.resolve("target/peers.tsv"), lines);
  }

  /** Adds whether a variant passed, and the milliseconds for one. Each changes one value. */
  private static void vary(TestExperiment test, int seed, StringJoiner line) {
    var random = new SplittableRandom(seed);
    var values = new Values(random, "");
    List<Slot> slots = test.space().slots(test.state());
    boolean found = false;
    long start = System.nanoTime();
    for (int i = 0; i < VARIANTS; i++) {
      JsonNode variant = test.state();
      if (!slots.isEmpty()) {
        Slot slot = slots.get(random.nextInt(slots.size()));
        variant = slot.place().with(variant, values.nearby(slot));
      }
      found |= test.run(variant, Watch.Detail.WAYS).passed();
    }
    line.add("" + found).add("" + (System.nanoTime() - start) / 1e6 / VARIANTS);
  }
}
