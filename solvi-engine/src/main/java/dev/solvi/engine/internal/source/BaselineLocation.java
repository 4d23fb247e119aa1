package dev.solvi.engine.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.StoreSignature;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.store.Ledger;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Where a baseline is: a store, or else a file in one of the {@link BaselineFormat}s. */
public final class BaselineLocation {
  private static final byte[] SQLITE_HEADER = "SQLite format 3".getBytes(UTF_8);

  private final SourceSpec spec;
  private final @Nullable BaselineFormat format;
  private final @Nullable Ledger store;
  private final boolean sqlite;

  /**
   * Tells a store by its first bytes, and another file by its name.
   *
   * @param advice what to do if there is no such file
   * @throws GoalException if there is none
   */
  public BaselineLocation(SourceSpec spec, String advice) throws IOException {
    String location = spec.location();
    this.spec = spec;
    if (SourceSpec.isUrl(location)) {
      format = null;
      sqlite = false;
      store = Ledger.at(location);
      return;
    }
    Path file = Path.of(location);
    if (!Files.isRegularFile(file)) {
      throw new GoalException(
          location
              + (Files.isDirectory(file) ? " is a folder, not a file" : " does not exist")
              + "; "
              + advice);
    }
    format = hasTheSqliteHeader(file) ? null : formatOf(file);
    sqlite = format == null;
    store =
        sqlite
            ? Ledger.sqlite(file)
            : format instanceof JsonLogFormat && StoreSignature.isIn(file)
                ? Ledger.jsonLines(file)
                : null;
  }

  private static boolean hasTheSqliteHeader(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(SQLITE_HEADER.length), SQLITE_HEADER);
    }
  }

  private static @Nullable BaselineFormat formatOf(Path file) {
    String name =
        String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return ServiceLoader.load(BaselineFormat.class, BaselineFormat.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get)
        .filter(format -> format.reads(name))
        .findFirst()
        .orElse(null);
  }

  /** Whether its decisions name their systems, as those of a log or an export do not. */
  public boolean isStore() {
    return store != null;
  }

  public boolean isSqlite() {
    return sqlite;
  }

  /** Opens a store, which may skip what lies outside the times, in milliseconds. */
  public Baseline openStore(long since, long until) {
    Ledger ledger = requireNonNull(store);
    return new StoreBaseline(ledger.toString(), ledger.read(since, until));
  }

  /** Opens a log or an export of one system's decisions, or of its inputs alone. */
  public Baseline openFile(String system, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    Path file = Path.of(spec.location());
    try {
      return new FileBaseline(
          spec.location(),
          requireNonNull(format).open(file, spec, schema, needsAnswers),
          system,
          schema.questions().keySet());
    } catch (RowException e) {
      throw new GoalException(file + ": " + e.getMessage());
    } catch (EOFException | ZipException e) {
      throw new GoalException(file + ": the gzip data is cut off or damaged");
    }
  }
}
