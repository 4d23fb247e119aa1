package dev.solvi.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.maven.it.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
  @TempDir Path module;

  @Test
  void twoRunsInOneJvmGetAFolderEach() throws IOException {
    try (Scratch first = Scratch.in(module)) {
      Path outcome = Files.writeString(first.folder().resolve("outcome"), "first");
      try (Scratch second = Scratch.in(module)) {
        assertThat(second.folder()).isEmptyDirectory();
      }
      assertThat(outcome).hasContent("first");
    }
  }

  @Test
  void anotherBuildsFilesStayWhileItRunsAndGoOnceItIsKilled() throws Exception {
    Path itsVitals = module.resolve("target/solvi-scratch/1/vitals");
    Process other =
        new ProcessBuilder(
                Sandbox.JAVA.toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Sandbox.class.getName(),
                module.toString())
            .start();
    try {
      ProcessHandle itsFork = Processes.awaitPid(module.resolve(Unruly.PID_FILE));

      GoalResult outcome = new Sandbox(module).file("behave").run();

      assertThat(outcome.verdict()).isEqualTo(GoalResult.Verdict.PASSED);
      assertThat(itsVitals).exists();

      other.destroyForcibly().waitFor();
      assertThat(Processes.endsSoon(itsFork)).isTrue();
      Scratch.in(module.resolve("target")).close();

      assertThat(itsVitals).doesNotExist();
    } finally {
      other.destroyForcibly();
    }
  }
}
