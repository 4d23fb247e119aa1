package dev.solvi.engine.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForkHeartbeatTest {
  private Path file;
  private ForkHeartbeat heartbeat;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    file = folder.resolve("heartbeat");
    heartbeat = new ForkHeartbeat(file);
  }

  @Test
  void aForkThatHasNotStartedIsAtNoTask() throws IOException {
    assertThat(ForkHeartbeat.read(file.resolveSibling("absent")))
        .isEqualTo(new ForkHeartbeat.Reading(0, 0, ForkTask.NONE, 0, "", false));
  }

  @Test
  void aCrashWithoutACulpritBlamesTheLatestItemWhateverRunsAfterIt() throws IOException {
    heartbeat.at(ForkTask.mutant(7), 3);
    heartbeat.crashing("ran out of memory".getBytes(UTF_8));
    heartbeat.at(ForkTask.VARIANTS, -99);

    assertThat(ForkHeartbeat.read(file))
        .isEqualTo(
            new ForkHeartbeat.Reading(0, 0, ForkTask.mutant(7), 3, "ran out of memory", false));
  }

  @Test
  void onlyTheFirstCauseIsKept() throws IOException {
    heartbeat.beat();
    heartbeat.done(5);
    heartbeat.crashing(ForkTask.file(2), 4, "overran".getBytes(UTF_8), true);
    heartbeat.crashing(ForkTask.file(3), 1, "called exit".getBytes(UTF_8), false);

    assertThat(ForkHeartbeat.read(file))
        .isEqualTo(new ForkHeartbeat.Reading(1, 5, ForkTask.file(2), 4, "overran", true));
  }

  @Test
  void theLatestActivityCanBeRead(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("heartbeat");
    var heartbeat = new ForkHeartbeat(file);
    heartbeat.announce("Explaining FeeTest#rounds");
    heartbeat.announce("Explaining größe");
    assertThat(ForkHeartbeat.activity(file)).isEqualTo("Explaining größe");
  }
}
