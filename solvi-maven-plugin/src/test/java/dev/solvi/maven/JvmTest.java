package dev.solvi.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.ForkFolder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JvmTest {
  @Test
  void theForkInlinesLessUnlessArgLineSaysOtherwise(@TempDir Path folder) throws Exception {
    assumeTrue(System.getProperty("java.vm.name").contains("Server VM"), "this is no HotSpot");
    var jvm =
        new Jvm(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            List.of("-XX:MaxInlineLevel=15", "-XX:+PrintFlagsFinal", "-version"));
    var layout = new ModuleLayout("shop", folder, folder, List.of(), List.of(), folder);

    Process process =
        new ProcessBuilder(jvm.command(List.of(folder), new ForkFolder(folder), layout))
            .redirectErrorStream(true)
            .start();

    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
        .containsPattern("FreqInlineSize += 60 ")
        .containsPattern("MaxInlineLevel += 15 ");
    assertThat(process.waitFor()).isZero();
  }
}
