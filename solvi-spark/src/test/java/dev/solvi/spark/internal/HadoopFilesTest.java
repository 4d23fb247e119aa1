package dev.solvi.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.solvi.engine.internal.files.BaselineFiles;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SlicePlanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HadoopFilesTest {
  private static final Configuration HADOOP = new Configuration();
  private static final String ROW = "{\"state\": {}}\n";

  @TempDir Path folder;
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"", "/day=1*", "/**/*.log*", "/day=2/app.log"})
  void copiesAreListedAsOneMachineListsTheOriginals(String below) throws IOException {
    for (String name :
        List.of("day=10/part-0", "day=2/app.log", "day=2/app.log.1", "day=1/a b.csv")) {
      write("year=2026/" + name, ROW);
    }
    for (String name : List.of("_SUCCESS", "day=2/.app.log.crc", "day=1/empty.jsonl")) {
      write("year=2026/" + name, "");
    }
    String location = folder + "/year=2026" + below;

    BaselineFiles copies = copied("file://" + location, planned("file://" + location));

    assertThat(copies)
        .usingRecursiveComparison()
        .ignoringFields("files.path", "files.identity")
        .isEqualTo(BaselineFiles.at(location));
    assertThat(copies.files()).isNotEmpty().allMatch(file -> file.path().startsWith(scratch));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      _temporary/a.csv | a            | its export has not finished
      a.zip            | a            | has a zip archive
      _SUCCESS         | a            | has no files
      a.jsonl          | {"solvi": 1} | holds a store
      """)
  void whatCannotBeReadThereIsRefused(String name, String content, String why) throws IOException {
    write(name, content);
    String url = "file://" + folder;

    assertThat(refusal(() -> copied(url, planned(url)))).contains(why);
  }

  @Test
  void aMissingFolderAndAnUnknownFileSystemAreNamed() {
    assertThat(refusal(() -> planned("file://" + folder + "/none"))).contains("does not exist");
    assertThat(refusal(() -> planned("nofs:///data"))).contains("no connector for nofs://");
  }

  @Test
  void aFileThatHasChangedSinceItWasListedStopsTheDiff() throws IOException {
    Path file = write("country=DE/a.jsonl", ROW);
    PlannedSlice onHadoop = planned("file://" + folder);
    var inPlace = new PlannedSlice(onHadoop.slice(), List.of(FileStamp.of(file)));
    assertThat(copied(folder.toString(), inPlace).files().get(0).wasReplaced()).isFalse();

    Files.writeString(file, ROW + ROW);
    assertThat(refusal(() -> copied("file://" + folder, onHadoop))).contains("must not change");
    assertThat(refusal(() -> copied(folder.toString(), inPlace))).contains("must not change");
    Files.delete(file);
    assertThat(refusal(() -> copied(folder.toString(), inPlace)))
        .contains("the same path on every worker")
        .doesNotContain("=DE");
  }

  private Path write(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), content);
  }

  private static PlannedSlice planned(String url) throws IOException {
    HadoopFiles.Listing listing = HadoopFiles.list(url, HADOOP);
    Slice slice = SlicePlanner.ofFiles(listing.files(), file -> 0, 1).get(0);
    return new PlannedSlice(slice, listing.files().files().stream().map(listing::stampOf).toList());
  }

  private BaselineFiles copied(String location, PlannedSlice slice) throws IOException {
    return slice.readableHere(location, HADOOP, new PrivateFolder(scratch)).files().listed();
  }

  private static String refusal(ThrowingCallable call) {
    return catchThrowableOfType(DiffStopped.class, call).result().summary();
  }
}
