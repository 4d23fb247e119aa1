package dev.solvi.engine.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.internal.text.TextFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/**
 * Tells the format of a file of decisions, as a name that ends in the format's usual extension. A
 * store is told by its content, and so is a file whose name says nothing.
 */
public final class FileFormats {
  public static final String SQLITE_STORE = "sqlite store";
  public static final String LINES_STORE = "lines store";
  public static final String PYTHON_SQLITE_STORE = "python sqlite store";
  public static final String PYTHON_LINES_STORE = "python lines store";

  private static final int HEAD = 256 << 10;
  private static final Pattern ROTATION = Pattern.compile("(?<=\\.[a-z]{2,8})[._-]\\d[\\d._t:-]*$");
  private static final Pattern LOG = Pattern.compile(".*\\.(jsonl|ndjson|json|log|out)");
  private static final Pattern TABLE = Pattern.compile(".*\\.(csv|tsv|xls[xmb]?|ods|parquet)");
  private static final Pattern SAYS_NOTHING = Pattern.compile("[^.]*|.*\\.(txt|[\\d_-]+)");
  private static final Pattern JSON = Pattern.compile("\\{\\s*\"[^\"]");

  /** The start of a record of format 2, or a decision of an earlier one, whose keys are sorted. */
  private static final Pattern PYTHON_RECORD =
      Pattern.compile(
          "\\s*\\{(\"v\": ?\\d+, ?\"kind\": ?\"\\w+\".*\"(prev|init_hash)\":"
              + "|.*\"init_hash\": ?\"[0-9a-f]{16}\")");

  private static final Pattern PYTHON_HEAD = Pattern.compile("\\{\"count\": ?\\d+, ?\"hash\":");

  private FileFormats() {}

  public static String of(Path file) throws IOException {
    String name = plainName(file);
    if (!Files.isRegularFile(file)) {
      return name;
    }
    String magic = bytesOf(file, 16);
    if (magic.startsWith("SQLite format 3")) {
      return hasPythonsTables(file) ? PYTHON_SQLITE_STORE : SQLITE_STORE;
    } else if (TABLE.matcher(name).matches()) {
      return name;
    } else if (isALog(name) && StoreSignature.isIn(file)) {
      return LINES_STORE;
    }
    String start = textOf(file);
    if (PYTHON_RECORD.matcher(start).lookingAt() || isAPythonHead(headOf(file))) {
      return PYTHON_LINES_STORE;
    } else if (!SAYS_NOTHING.matcher(name).matches()) {
      return name;
    }
    boolean json = start.indexOf('\0') < 0 && JSON.matcher(start).find();
    return magic.startsWith("PAR1") ? name + ".parquet" : json ? name + ".log" : name;
  }

  public static boolean isALog(String format) {
    return LOG.matcher(format).matches();
  }

  /** Whether it is a store of this solvi, whose decisions name their systems. */
  public static boolean isAStore(String format) {
    return format.equals(SQLITE_STORE) || format.equals(LINES_STORE);
  }

  public static boolean isAPythonStore(String format) {
    return format.equals(PYTHON_SQLITE_STORE) || format.equals(PYTHON_LINES_STORE);
  }

  /** Returns the file in which a Python store says how one of its files ends. */
  public static Path headOf(Path file) {
    return file.resolveSibling(
        String.valueOf(file.getFileName()).replaceFirst("\\.gz$", "") + ".head");
  }

  static boolean isAPythonHead(Path file) throws IOException {
    return Files.isRegularFile(file) && PYTHON_HEAD.matcher(bytesOf(file, 64)).lookingAt();
  }

  /** Whether its reader takes a stream of bytes, and so also a file inside an archive. */
  static boolean isText(String format) {
    return isALog(format) || format.equals(PYTHON_LINES_STORE) || format.matches(".*\\.[ct]sv");
  }

  /** Whether a file holds nothing at all. An archive or a Parquet file of no bytes is cut off. */
  static boolean isEmpty(Path file) throws IOException {
    if (Files.size(file) == 0) {
      return !String.valueOf(file.getFileName()).matches("(?i).*\\.(gz|xlsx|parquet)");
    }
    try (Reader text = TextFiles.open(file, UTF_8)) {
      return text.read() < 0;
    } catch (EOFException | ZipException reportedWhenItIsRead) {
      return false;
    }
  }

  /** Returns a name in lower case, without ".gz" and without what rotation has appended. */
  static String plainName(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return ROTATION.matcher(name.replaceFirst("\\.gz$", "")).replaceFirst("");
  }

  /** Goes by the bytes, since the launcher has no driver. A new store's tables are in its log. */
  private static boolean hasPythonsTables(Path file) throws IOException {
    Path log = file.resolveSibling(file.getFileName() + "-wal");
    String start = bytesOf(file, HEAD) + (Files.isRegularFile(log) ? bytesOf(log, HEAD) : "");
    return start.contains("CREATE TABLE records (seq ") && !start.contains("TABLE solvi_store");
  }

  private static String bytesOf(Path file, int count) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(count), ISO_8859_1);
    }
  }

  private static String textOf(Path file) throws IOException {
    var start = CharBuffer.allocate(HEAD / 4);
    try (Reader text = TextFiles.open(file, UTF_8)) {
      for (int read = 0; read >= 0 && start.hasRemaining(); ) {
        read = text.read(start);
      }
    } catch (EOFException | ZipException reportedWhenItIsRead) {
      // What came before the damage is enough.
    }
    return start.flip().toString();
  }
}
