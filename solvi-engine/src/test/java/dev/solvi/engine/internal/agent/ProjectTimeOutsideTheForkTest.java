package dev.solvi.engine.internal.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.dated.EarlyUse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("current-jackson")
class ProjectTimeOutsideTheForkTest {
  @ParameterizedTest
  @CsvSource({"KeptClock, -", "KeptReference, -", "KeptReference, +"})
  void aCaseHasItsTimeInAJvmThatHasUsedTheCodeBefore(String type, String sign, @TempDir Path folder)
      throws Exception {
    Path cases =
        Files.writeString(
            folder.resolve("cases.json"),
            """
            {"method": "com.acme.dated.EarlyUse.%s#year", "clock": "1999-06-01T12:00:00Z",
             "cases": [{"state": {}, "expected": {"year": 1999}}]}
            """
                .formatted(type));

    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:" + sign + "DisableAttachMechanism",
                "-cp",
                System.getProperty("java.class.path"),
                EarlyUse.class.getName(),
                cases.toString(),
                type)
            .redirectErrorStream(true)
            .start();
    String output = new String(jvm.getInputStream().readAllBytes(), UTF_8);

    assertThat(jvm.waitFor()).as(output).isZero();
  }
}
