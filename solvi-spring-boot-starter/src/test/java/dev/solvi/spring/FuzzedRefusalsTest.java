package dev.solvi.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.hotel.Refusals;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

class FuzzedRefusalsTest {
  @Test
  void aFailedValidationAndAClientErrorAreNoFindingsButAServerErrorIs(@TempDir Path folder)
      throws Exception {
    FileSystemUtils.copyRecursively(
        Path.of(Refusals.class.getResource("").toURI()),
        Files.createDirectories(folder.resolve("classes/com/acme/hotel")));
    Path cases =
        Files.writeString(
            folder.resolve("cases.json"),
            """
            {"method": "com.acme.hotel.Refusals#book", "cases": [{"state": {"room": 1}, "expected": {"book": 1}}]}""");
    SearchSettings usual = SearchSettings.NONE;
    var fuzzing =
        new SearchSettings(
            usual.variation(),
            usual.scope(),
            new SearchSettings.Fuzzing(200, false, false),
            usual.explaining());

    FinishedGoal test =
        FinishedGoal.of(
            new ServiceModule(folder, Refusals.class),
            new Request.Test(List.of(cases), null, null, null, fuzzing, List.of()));

    assertThat(test.console())
        .contains("2 findings", "Outage", "500 INTERNAL_SERVER_ERROR")
        .doesNotContain("nothing took");
  }
}
