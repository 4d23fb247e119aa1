package dev.solvi.engine.internal.honesty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.hardening.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class HonestyBaselineFuzzTest {
  private static final String FILE = "solvi-honesty.json";

  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds(FILE);
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesEntriesOrAClearError(byte[] content) throws IOException {
    try {
      assertThat(
              read(content).values().stream().flatMap(entry -> entry.metrics().values().stream()))
          .allMatch(share -> share.value() >= 0 && share.value() <= 1);
    } catch (GoalException e) {
      assertThat(e.getMessage()).startsWith(FILE + ":");
    }
  }

  /** Also holds the digest of a set, which every committed baseline depends on. */
  @Test
  void theSetOfVersion1StillGivesItsBaseline(@TempDir Path project) throws IOException {
    Samples.copy(FILE, project);
    List<Path> sets = List.of(Samples.copy("excess.honesty.json", project));
    Files.createDirectory(project.resolve("target"));
    var context =
        GoalContext.local(
            Samples.layout(project), Samples.fence(), Commands.NEUTRAL, Duration.ZERO);

    for (boolean accept : List.of(true, false)) {
      var request = new HonestyRequest(sets, false, null, 0.1, 0, accept);
      GoalResult result = new HonestyGoal(context, request, Supplier::get).run();

      assertThat(result.verdict()).as("%s", result).isEqualTo(GoalResult.Verdict.PASSED);
      assertThat(project.resolve(FILE)).hasContent(Samples.text(FILE));
    }
  }

  @Test
  void refusesALaterVersion() {
    assertThatThrownBy(() -> read(Samples.later(FILE))).hasMessageContaining(Samples.BOTH_VERSIONS);
  }

  private static Map<String, HonestyBaseline.Entry> read(byte[] content) throws IOException {
    Files.write(module.resolve(FILE), content);
    return HonestyBaseline.read(Samples.layout(module));
  }
}
