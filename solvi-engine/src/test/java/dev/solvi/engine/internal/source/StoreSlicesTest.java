package dev.solvi.engine.internal.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SlicePlanner;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.internal.store.ChainVerifier;
import dev.solvi.internal.store.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The slices of a store skip each other's records, and together still follow its whole chain. */
@Tag("current-jackson")
class StoreSlicesTest {
  private static final int SIZE = 23_456;

  @TempDir static Path folder;

  /** What some slices have read. */
  private record Read(
      List<Long> numbers, List<ChainVerifier.Break> breaks, List<String> warnings) {}

  @BeforeAll
  static void fillTheStore() {
    try (Ledger ledger = Ledger.sqlite(folder.resolve("sound.db"))) {
      ledger.append(
          LongStream.rangeClosed(1, SIZE).mapToObj(n -> new Ledger.Entry(n, "{}")).iterator());
    }
  }

  private static BaselineLocation at(Path store) throws IOException {
    return new BaselineLocation(SourceSpec.at(store.toString()), "", column -> false);
  }

  private static List<Slice> shards(int count) {
    return IntStream.rangeClosed(1, count).mapToObj(n -> Slice.shard(n, count)).toList();
  }

  private static List<Slice> planned(BaselineLocation store, int count, long since, long until) {
    return SlicePlanner.ofAStore(
        store.recordsWithin(Long.MIN_VALUE, Long.MAX_VALUE),
        store.recordsWithin(since, until),
        count);
  }

  private static Read read(BaselineLocation store, List<Slice> slices, long since, long until)
      throws IOException {
    var numbers = new ArrayList<Long>();
    var readings = new ArrayList<BaselineReading>();
    for (Slice slice : slices) {
      try (Baseline part = store.openStore(slice, since, until)) {
        for (Baseline.Item item; (item = part.next()) != null; ) {
          numbers.add(item.number());
        }
        readings.add(part.reading());
      }
    }
    Collections.sort(numbers);
    BaselineReading all = BaselineReading.ofAll(readings);
    return new Read(numbers, Stream.ofNullable(all.brokenChain()).toList(), all.warnings());
  }

  private static Read readAlike(Path file, long since, long until) throws IOException {
    BaselineLocation store = at(file);
    Read whole = read(store, shards(1), since, until);
    assertThat(read(store, shards(3), since, until)).isEqualTo(whole);
    assertThat(read(store, planned(store, 6, since, until), since, until)).isEqualTo(whole);
    return whole;
  }

  @Test
  void eachRecordIsInOneSlice() throws IOException {
    Path store = folder.resolve("sound.db");

    assertThat(readAlike(store, Long.MIN_VALUE, Long.MAX_VALUE).numbers).hasSize(SIZE);
    assertThat(readAlike(store, 9_990, 20_020).numbers).hasSize(10_031);
    assertThat(readAlike(store, SIZE + 1, Long.MAX_VALUE).numbers).isEmpty();
  }

  @Test
  void shardsAreEven() throws IOException {
    for (Slice shard : shards(8)) {
      Read read =
          read(at(folder.resolve("sound.db")), List.of(shard), Long.MIN_VALUE, Long.MAX_VALUE);
      assertThat(read.numbers).hasSizeBetween(SIZE / 8 - 500, SIZE / 8 + 500);
    }
  }

  /** At the ends of the runs and the ranges that slices have, and of the store. */
  @ParameterizedTest
  @CsvSource({
    "10500,10500",
    "10501,10501",
    "10501,12000",
    "19999,19999",
    "20000,20000",
    "23001,23456"
  })
  void recordsThatAreMissingAreFound(int first, int last) throws Exception {
    Path store = Files.copy(folder.resolve("sound.db"), folder.resolve(first + "-" + last + ".db"));
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + store);
        Statement sql = connection.createStatement()) {
      sql.execute("DELETE FROM solvi_decisions WHERE sequence BETWEEN " + first + " AND " + last);
    }

    assertThat(readAlike(store, Long.MIN_VALUE, Long.MAX_VALUE).breaks)
        .containsExactly(new ChainVerifier.Break(first, "record " + first + " is missing"));
    assertThat(readAlike(store, 1, first - 1).breaks).as("before them").isEmpty();
  }

  @Test
  void aStoreIsKnownAgainAfterItHasGrown() throws IOException {
    Path store = Files.copy(folder.resolve("sound.db"), folder.resolve("grown.db"));
    Path other = folder.resolve("other.db");
    for (Path file : List.of(store, other)) {
      try (Ledger ledger = Ledger.sqlite(file)) {
        ledger.append(Collections.nCopies(10_000, new Ledger.Entry(0, "{}")).iterator());
      }
    }
    BaselineMarks earlier = at(folder.resolve("sound.db")).marks();

    assertThat(earlier.contradicts(at(store).marks())).isFalse();
    assertThat(earlier.contradicts(at(other).marks())).isTrue();
    assertThat(earlier.marks()).containsKey((long) SIZE).hasSizeLessThan(30);
  }

  @Test
  void erasedRecordsAcrossSlicesBreakNothing() throws IOException {
    Path store = Files.copy(folder.resolve("sound.db"), folder.resolve("erased.db"));
    try (Ledger ledger = Ledger.sqlite(store)) {
      ledger.erase(
          row ->
              row.sequence() % 500 < 2 || row.sequence() / 1_200 == 16 || row.sequence() > 22_800);
    }

    Read whole = readAlike(store, Long.MIN_VALUE, Long.MAX_VALUE);

    assertThat(whole.breaks).isEmpty();
    assertThat(whole.warnings).singleElement().asString().contains("gaps");
  }
}
