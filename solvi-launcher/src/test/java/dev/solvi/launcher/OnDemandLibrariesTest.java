package dev.solvi.launcher;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OnDemandLibrariesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "out.jsonl, ''",
    "out.log.1.gz, ''",
    "out.db, sqlite-jdbc",
    "out.TSV.gz, ''",
    "out.XLSX, solvi-xlsx",
    "part-0.snappy.parquet, solvi-parquet",
    "jdbc:postgresql://db/prod, postgresql"
  })
  void aFormatBringsOnlyItsOwnLibrary(String location, String artifact) throws IOException {
    assertThat(artifactsFor(location)).isEqualTo(artifact);
  }

  @Test
  void anSqliteFileIsKnownWhateverItsName() throws IOException {
    Path file = Files.writeString(folder.resolve("prod.json"), "SQLite format 3\0");

    assertThat(artifactsFor(file.toString())).isEqualTo("sqlite-jdbc");
  }

  @ParameterizedTest
  @CsvSource({"a.cases.csv, 0", "a.cases.xlsx, 1"})
  void aCaseFileBringsItsReaderWhereverTheRequestNamesIt(String name, int libraries)
      throws IOException {
    var test =
        new Request.Test(List.of(Path.of(name)), null, null, null, SearchSettings.NONE, List.of());

    assertThat(OnDemandLibraries.neededBy(new Request.ExplainCases(test), List.of()))
        .hasSize(libraries);
  }

  @Test
  void aFolderOrAGlobBringsTheLibrariesOfItsFiles() throws IOException {
    Files.writeString(folder.resolve("_SUCCESS"), "");
    Files.writeString(folder.resolve("part-0"), "{\"state\": {}}");
    assertThat(artifactsFor(folder.toString())).isEmpty();

    Path python =
        Files.writeString(
            folder.resolve("a.db"), "SQLite format 3\0CREATE TABLE records (seq INTEGER");
    assertThat(artifactsFor(folder.toString())).isEqualTo("sqlite-jdbc");
    assertThat(artifactsFor(folder + "/part-*")).isEmpty();
    assertThat(LocationFormat.isStore(python.toString())).isFalse();
    assertThat(LocationFormat.isStore(folder + "/*.db")).isFalse();
  }

  private static String artifactsFor(String store) throws IOException {
    var request = new Request.Test(List.of(), null, null, store, SearchSettings.NONE, List.of());
    return OnDemandLibraries.neededBy(request, List.of()).stream()
        .map(needed -> needed.coordinates().split(":", -1)[1])
        .collect(joining(" "));
  }
}
