package dev.solvi.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFolderTest {
  @TempDir Path module;

  @Test
  void twoRunsInOneJvmGetAFolderEach() throws IOException {
    try (ScratchFolder first = ScratchFolder.in(module)) {
      Path outcome = Files.writeString(first.folder().resolve("outcome"), "first");
      try (ScratchFolder second = ScratchFolder.in(module)) {
        assertThat(second.folder()).isEmptyDirectory();
      }
      assertThat(outcome).hasContent("first");
    }
  }

  @Test
  void anotherBuildsFilesStayWhileItRunsAndGoOnceItIsKilled() throws Exception {
    Path itsHeartbeat = module.resolve("target/solvi-scratch/1/heartbeat");
    Process other =
        new ProcessBuilder(
                Sandbox.JAVA.toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Sandbox.class.getName(),
                module.toString())
            .start();
    try {
      ProcessHandle itsFork = ForkProcesses.awaitPid(module.resolve(Unruly.PID_FILE));

      GoalResult outcome = new Sandbox(module).file("behave").run();

      assertThat(outcome.verdict()).isEqualTo(GoalResult.Verdict.PASSED);
      assertThat(itsHeartbeat).exists();

      other.destroyForcibly().waitFor();
      assertThat(ForkProcesses.endsSoon(itsFork)).isTrue();
      ScratchFolder.in(module.resolve("target")).close();

      assertThat(itsHeartbeat).doesNotExist();
    } finally {
      other.destroyForcibly();
    }
  }
}
