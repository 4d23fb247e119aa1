package peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.explain.junit.JUnitTestFinder;
import dev.solvi.engine.internal.explain.junit.JUnitTestSelector;
import dev.solvi.engine.internal.explain.junit.TestExperiment;
import dev.solvi.engine.internal.explain.junit.TestExplainer;
import dev.solvi.engine.internal.explain.source.Javac;
import dev.solvi.engine.internal.explain.source.TestSourceFile;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.variant.ProbedCopy;
import dev.solvi.engine.internal.vary.InputSlot;
import dev.solvi.engine.internal.vary.RandomValues;
import dev.solvi.engine.internal.vary.SlotLimits;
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
        new ModuleLayout(
            "defects",
            base,
            base,
            List.of(base.resolve("src/main/java"), base.resolve("src/test/java")),
            List.of(base.resolve("target/test-classes"), base.resolve("target/classes")),
            base.resolve("target"));
    var context =
        GoalContext.local(layout, getClass().getClassLoader(), Commands.NEUTRAL, Duration.ZERO);
    var lines = new ArrayList<String>();
    try (var explainer = new TestExplainer(context, UTF_8, SearchSettings.NONE, SlotLimits.none());
        var javac = new Javac(ProbedCopy.classPath())) {
      explainer.survey().add(JUnitTestSelector.of("defects.*"), false);
      // The round before seed 0 warms up both the compiler and the launcher.
      for (int seed = -1; seed < Integer.getInteger("seeds"); seed++) {
        for (JUnitTestFinder.Finding finding : explainer.survey().findings()) {
          Path file =
              base.resolve(
                  "src/test/java/"
                      + finding.test().className().replaceFirst("\\$.*", "").replace('.', '/')
                      + ".java");
          var line = new StringJoiner("\t").add("" + seed).add(finding.test().name());
          vary(explainer.families().prepare(finding).get(0), seed, line);
          List<TestSourceFile> source = List.of(new TestSourceFile(file, Files.readString(file)));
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
    var values = new RandomValues(random, "");
    List<InputSlot> slots = test.space().slots(test.state());
    boolean found = false;
    long start = System.nanoTime();
    for (int i = 0; i < VARIANTS; i++) {
      JsonNode variant = test.state();
      if (!slots.isEmpty()) {
        InputSlot slot = slots.get(random.nextInt(slots.size()));
        variant = slot.place().with(variant, values.nearby(slot));
      }
      found |= test.run(variant, CoverageMonitor.Detail.BRANCHES).passed();
    }
    line.add("" + found).add("" + (System.nanoTime() - start) / 1e6 / VARIANTS);
  }
}
