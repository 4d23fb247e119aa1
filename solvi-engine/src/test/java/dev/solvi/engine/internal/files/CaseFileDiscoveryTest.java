package dev.solvi.engine.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaseFileDiscoveryTest {
  @TempDir Path folder;

  @Test
  void aCallerCanAddAnExtensionWhoseFilesAreThenNoNearMisses() throws IOException {
    Path json = Files.createFile(folder.resolve("cases.json"));
    Path workbook = Files.createFile(folder.resolve("fees.cases.ODS"));
    Files.createFile(folder.resolve("showcases.json"));
    List<Path> folders = List.of(folder);
    List<String> extended = Stream.concat(CaseFiles.EXTENSIONS.stream(), Stream.of("ods")).toList();

    assertThat(CaseFiles.find(folders)).containsExactly(json);
    assertThat(CaseFiles.nearMisses(folders)).containsExactly(workbook);
    assertThat(CaseFiles.find(folders, extended)).containsExactly(json, workbook);
  }
}
