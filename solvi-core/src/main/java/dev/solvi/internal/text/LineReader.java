package dev.solvi.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.internal.json.JsonReader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The lines of a JSON Lines file that are not blank, in bounded memory however long one is. */
public final class LineReader implements Closeable {
  /** Room for a state of the greatest size and for what is said about it. */
  public static final int MAX_CHARS = JsonReader.MAX_BYTES + (1 << 20);

  /**
   * One line, counted from 1.
   *
   * @param flaw why it could not be read, in which case the text is empty
   */
  public record Line(long number, String text, @Nullable String flaw) {}

  private final Reader reader;
  private final char[] buffer = new char[64 << 10];
  private int position;
  private int limit;
  private long number;
  private boolean ended;
  private boolean afterReturn;

  public LineReader(Path file) throws IOException {
    this(file, UTF_8);
  }

  /** The charset applies unless the file's first bytes show one. */
  public LineReader(Path file, Charset charset) throws IOException {
    reader = TextFiles.open(file, charset);
  }

  /** Returns the next line, or null after the last. */
  public @Nullable Line next() throws IOException {
    while (!ended) {
      Line line;
      try {
        line = read();
      } catch (EOFException | ZipException e) {
        ended = true;
        return new Line(number, "", "the gzip data is cut off or damaged");
      }
      if (line.flaw() != null || !line.text().isBlank()) {
        return line;
      }
    }
    return null;
  }

  private Line read() throws IOException {
    number++;
    var text = new StringBuilder(0);
    long length = 0;
    while (fill()) {
      position += afterReturn && buffer[position] == '\n' ? 1 : 0;
      int start = position;
      while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
        position++;
      }
      length += position - start;
      if (length <= MAX_CHARS) {
        text.append(new String(buffer, start, position - start));
      }
      afterReturn = position < limit && buffer[position] == '\r';
      if (position < limit) {
        position++;
        break;
      }
    }
    if (length > MAX_CHARS) {
      return new Line(number, "", "the line is larger than 16 MB, which is the limit");
    }
    String line = text.toString();
    // Files that were joined with cat have a mark in the middle.
    return line.indexOf(TextFiles.UNDECODABLE) >= 0
        ? new Line(number, "", "the line is not UTF-8 or UTF-16")
        : new Line(number, line.startsWith("\uFEFF") ? line.substring(1) : line, null);
  }

  private boolean fill() throws IOException {
    if (position >= limit) {
      position = 0;
      limit = reader.read(buffer);
      ended = limit < 0;
    }
    return !ended;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
