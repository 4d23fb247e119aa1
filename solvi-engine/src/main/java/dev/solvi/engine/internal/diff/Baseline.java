package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.Response;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.JsonLog;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.source.csv.CsvRows;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.VersionException;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerRow;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The decisions of a store, a log or an export, one at a time. */
final class Baseline implements Closeable {

  /**
   * A decision that has been cut from its baseline, and can be understood on any thread.
   *
   * @param number its sequence number in a store, else its line
   * @param link its row in a store's chain
   * @param weight about how many characters it holds
   * @param reader throws a {@link RowException} if the decision cannot be read
   */
  record Item(long number, @Nullable LedgerRow link, int weight, Supplier<Recorded> reader) {
    String place() {
      return (link == null ? "line " : "record ") + number;
    }
  }

  private final String name;
  private final Ledger.@Nullable Cursor cursor;
  private final @Nullable RowSource rows;
  private final @Nullable Decider decider;

  private Baseline(
      String name,
      Ledger.@Nullable Cursor cursor,
      @Nullable RowSource rows,
      @Nullable Decider decider) {
    this.name = name;
    this.cursor = cursor;
    this.rows = rows;
    this.decider = decider;
  }

  /**
   * Returns the ledger at a location, or null if that is a log or an export.
   *
   * @param advice what to do if there is no file
   */
  static @Nullable Ledger ledgerAt(String location, String advice) throws IOException {
    if (!SourceSpec.isUrl(location) && !Files.isRegularFile(Path.of(location))) {
      throw new DiffException(
          location
              + (Files.isDirectory(Path.of(location))
                  ? " is a folder, not a file"
                  : " does not exist")
              + "; "
              + advice);
    }
    return switch (SourceSpec.formatOf(location)) {
      case POSTGRESQL -> Ledger.at(location);
      case SQLITE -> Ledger.sqlite(Path.of(location));
      case CSV -> null;
      case JSON_LINES -> SourceSpec.isStore(location) ? Ledger.jsonLines(Path.of(location)) : null;
    };
  }

  private static DiffException damagedGzip(Object file) {
    return new DiffException(file + ": the gzip data is cut off or damaged");
  }

  static Baseline of(Ledger ledger, DecisionFilters filters) {
    return new Baseline(
        ledger.toString(), ledger.read(filters.since(), filters.until()), null, null);
  }

  /** Opens a log or an export of one subject's decisions, or of its inputs alone. */
  static Baseline of(SourceSpec feed, Decider decider, boolean needsAnswers) throws IOException {
    Path file = Path.of(feed.location());
    try {
      RowSource rows =
          SourceSpec.formatOf(feed.location()) == SourceSpec.Format.CSV
              ? csv(file, feed, decider.sketch(), needsAnswers)
              : new JsonLog(file, feed, needsAnswers);
      return new Baseline(feed.location(), null, rows, decider);
    } catch (RowException e) {
      throw new DiffException(file + ": " + e.getMessage());
    } catch (EOFException | ZipException e) {
      throw damagedGzip(file);
    }
  }

  private static RowSource csv(
      Path file, SourceSpec feed, SubjectSchema sketch, boolean needsAnswers) throws IOException {
    var inputs = new LinkedHashMap<>(sketch.inputs());
    inputs.putAll(sketch.externalFacts());
    return CsvRows.open(
        file,
        inputs,
        needsAnswers ? sketch.questions() : Map.of(),
        new CsvRows.Settings(feed.decimal(), feed.dateOrder(), feed.timeColumn()));
  }

  /** Returns the absolute path, or the URL without credentials. */
  String name() {
    return name;
  }

  boolean isStore() {
    return cursor != null;
  }

  /** Returns the row that a store says is its last. */
  @Nullable LedgerRow head() {
    return cursor == null ? null : cursor.head();
  }

  List<String> ignoredColumns() {
    return rows == null ? List.of() : rows.ignoredColumns();
  }

  List<String> warnings() {
    var warnings = new ArrayList<String>();
    if (rows != null && !rows.ignoredColumns().isEmpty()) {
      warnings.add(
          "These columns are no input and no question, and were not compared: "
              + Names.list(rows.ignoredColumns()));
    }
    if (rows != null && !rows.absentInputs().isEmpty()) {
      warnings.add(
          "These inputs have no column, and were taken as absent: "
              + Names.list(rows.absentInputs()));
    }
    return warnings;
  }

  @Nullable Item next() throws IOException {
    if (cursor != null) {
      LedgerRow row = cursor.next();
      return row == null
          ? null
          : new Item(
              row.sequence(),
              row.flaw() == null ? row : null,
              row.record().length(),
              () -> stored(row));
    }
    try {
      RowSource.Row row = requireNonNull(rows).next();
      return row == null
          ? null
          : new Item(row.line(), null, row.length(), () -> logged(row.parse()));
    } catch (RowException e) {
      throw new DiffException(name + ": " + e.getMessage());
    }
  }

  /** Counts the decisions that are left, up to a number. */
  long count(long atMost) throws IOException {
    long count = 0;
    while (count < atMost && next() != null) {
      count++;
    }
    return count;
  }

  private static Recorded stored(LedgerRow row) {
    if (row.flaw() != null) {
      throw new RowException(row.flaw());
    }
    try {
      return new Recorded(Response.fromJson(row.record()), true, true);
    } catch (VersionException e) {
      throw new RowException(e.getMessage() + "; upgrade the plugin and solvi-core");
    } catch (IllegalArgumentException e) {
      throw new RowException("the record is damaged", String.valueOf(e.getMessage()));
    }
  }

  private Recorded logged(RowSource.Entry entry) {
    ZonedDateTime time = requireNonNullElse(entry.time(), Instant.EPOCH.atZone(ZoneOffset.UTC));
    Decider subject = requireNonNull(decider);
    Response response =
        Response.of(
            subject.name(), time, PlainJson.map(entry.state()), PlainJson.map(entry.answers()));
    return new Recorded(response, entry.time() != null, false)
        .withResultAs(subject.sketch().questions().keySet());
  }

  @Override
  public void close() throws IOException {
    if (cursor != null) {
      cursor.close();
    } else {
      requireNonNull(rows).close();
    }
  }
}
