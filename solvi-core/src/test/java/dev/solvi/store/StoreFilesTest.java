package dev.solvi.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.solvi.Response;
import dev.solvi.internal.json.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are no stores, and JSON Lines stores that other tools have been at. */
@Tag("current-jackson")
class StoreFilesTest {
  private static final String NO_TABLES =
      " is empty, or not a solvi store; if it is a copy, the decisions may be in the original's -wal file,"
          + " so export them with solvi's store goal, or with: sqlite3 ORIGINAL \"VACUUM INTO 'baseline.db'\"";

  @TempDir Path folder;

  static Stream<Arguments> noStores() {
    return Stream.of(
        arguments("prod.db", "", NO_TABLES),
        arguments("prod.db", "some notes, and no database", " is not a solvi store"),
        arguments("prod.jsonl", "", " is empty, or not a solvi store"),
        arguments("prod.jsonl", "{\"state\": {\"age\": 17}}", " is empty, or not a solvi store"));
  }

  @ParameterizedTest
  @MethodSource("noStores")
  void aFileThatIsNoStoreIsRefusedAndLeftAlone(String name, String content, String why)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name), content);
    Map<String, Long> before = Folders.contents(folder);

    assertThatThrownBy(() -> DecisionStore.openReadOnly(file.toString()))
        .isInstanceOf(StoreException.class)
        .hasMessage(file + why);
    assertThat(Folders.contents(folder)).isEqualTo(before);
  }

  @Test
  void anotherApplicationsDatabaseIsNoStore() {
    var other = new Place.SqliteFile(folder.resolve("other.db"));
    other.execute("CREATE TABLE orders (id INTEGER)");

    assertThatThrownBy(() -> DecisionStore.openReadOnly(other.location()))
        .hasMessage(other.location() + NO_TABLES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"no/such.db", "no/such.jsonl"})
  void aMissingFileIsNamedByItsAbsolutePath(String relative) {
    assertThatThrownBy(() -> DecisionStore.openReadOnly(relative))
        .hasMessage(Path.of(relative).toAbsolutePath() + " does not exist");
    assertThat(Path.of("no")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"notes.db", "notes.jsonl", "notes.csv", "notes.jsonl.gz"})
  void aWriterDoesNotTouchAFileOfAnotherKind(String name) throws IOException {
    Path file = Files.writeString(folder.resolve(name), "some notes, and no store");

    assertThatThrownBy(() -> DecisionStore.open(file.toString()))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(file.toString());
    assertThat(file).hasContent("some notes, and no store");
  }

  @Test
  void aLineIsAsDocumented() throws IOException {
    Response decision = Decisions.named("ann");
    Path file = folder.resolve("prod.jsonl");
    try (DecisionStore store = DecisionStore.open(file.toString())) {
      store.append(decision);
    }
    String zeros = "0".repeat(64);
    String hash = Sha256.of("2 " + zeros + " 1 1793620800000 " + Sha256.of(decision.toJson()));

    assertThat(Files.readString(file))
        .isEqualTo(
            "{\"solvi\":2,\"sequence\":1,\"time\":1793620800000,\"previous\":\"%s\",\"hash\":\"%s\",\"decision\":%s}\n"
                .formatted(zeros, hash, decision.toJson()));
  }

  private Path lines(String... names) {
    Path file = folder.resolve("prod.jsonl");
    Decisions.save(file.toString(), names);
    return file;
  }

  @Test
  void aLastLineCutOffAnywhereIsReportedAndThenDroppedByTheNextWriter() throws IOException {
    Path file = lines("ann", "bob");
    String whole = Files.readString(file);

    for (int cut = whole.indexOf('\n') + 2; cut < whole.length() - 1; cut++) {
      Files.writeString(file, whole.substring(0, cut));
      assertThat(Decisions.check(file.toString()).toString())
          .startsWith("line 2: the line is cut off");

      DecisionStore.open(file.toString()).close();
      assertThat(Files.readString(file)).isEqualTo(whole.substring(0, whole.indexOf('\n') + 1));
    }
  }

  @Test
  void aWholeLastLineIsKeptWithoutItsLineFeedEvenIfEdited() throws IOException {
    Path file = lines("ann", "bob");
    Files.writeString(file, Files.readString(file).strip().replace("bob", "eve"));

    lines("cy");

    assertThat(Decisions.names(file.toString())).containsExactly("ann", "eve", "cy");
    assertThat(Decisions.check(file.toString()).firstBad()).hasValue(2);
  }

  @Test
  void aDamagedLineFailsAReadWithItsNumberAndWithoutItsContent() throws IOException {
    Path file = lines("ann");
    Files.writeString(file, "\nsecret\n", StandardOpenOption.APPEND);

    assertThatThrownBy(() -> Decisions.names(file.toString()))
        .hasMessage(file + ":3: the line is cut off, or no record of a solvi store");
  }

  @Test
  void linesOfTwoStoresDoNotMakeOneChain() throws IOException {
    Path other = folder.resolve("other.jsonl");
    Decisions.save(other.toString(), "cy", "di");
    Path file = lines("ann");
    Files.write(file, Files.readAllLines(other).subList(1, 2), StandardOpenOption.APPEND);

    assertThat(Decisions.check(file.toString()))
        .hasToString("record 2 does not follow from record 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aGzippedCopyWithAMarkAndCrlfIsTheSameStore(String charset) throws IOException {
    String text = "\ufeff" + Files.readString(lines("zo\u00eb", "bob")).replace("\n", "\r\n");
    Path copy = folder.resolve("copy.jsonl.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(copy))) {
      out.write(text.getBytes(charset));
    }

    assertThat(Decisions.names(copy.toString())).containsExactly("zo\u00eb", "bob");
    assertThat(Decisions.check(copy.toString()).ok()).isTrue();
  }

  @Test
  void aCutOffGzipFileIsReadUpToTheCut() throws IOException {
    Path copy = folder.resolve("copy.jsonl.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(copy))) {
      Files.copy(lines("ann", "bob", "cy", "di"), out);
    }
    Files.write(copy, Arrays.copyOf(Files.readAllBytes(copy), (int) Files.size(copy) - 20));

    assertThat(Decisions.check(copy.toString()))
        .hasToString("line 4: the gzip data is cut off or damaged");
  }
}
