package dev.solvi.engine.internal.files;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Tells a store's lines from a log's. The plugin asks too, so core's readers are out of reach. */
public final class StoreLines {
  private static final String START = "{\"solvi\":";

  private StoreLines() {}

  /** Looks at two lines, as the first may have been cut off when the file was split. */
  public static boolean areIn(Path file) throws IOException {
    try (var bytes = new BufferedInputStream(Files.newInputStream(file));
        var in = isGzip(bytes) ? new BufferedInputStream(new GZIPInputStream(bytes)) : bytes) {
      String first = startOfNextLine(in);
      return first.equals(START) || startOfNextLine(in).equals(START);
    } catch (EOFException | ZipException damaged) {
      return false; // reading it as a log says so
    }
  }

  private static boolean isGzip(BufferedInputStream in) throws IOException {
    in.mark(2);
    int magic = in.read() | in.read() << 8;
    in.reset();
    return magic == GZIPInputStream.GZIP_MAGIC;
  }

  /** Passes over blank lines, indentation, a byte order mark and the zero bytes of UTF-16. */
  private static String startOfNextLine(InputStream in) throws IOException {
    int next = in.read();
    while (next >= 0 && (next <= ' ' || next > '~')) {
      next = in.read();
    }
    var start = new StringBuilder();
    for (; next >= 0 && next != '\n' && next != '\r'; next = in.read()) {
      if (next != 0 && start.length() < START.length()) {
        start.append((char) next);
      }
    }
    return start.toString();
  }
}
