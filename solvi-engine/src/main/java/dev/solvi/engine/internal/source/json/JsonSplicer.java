package dev.solvi.engine.internal.source.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.text.TextFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Copies a JSON file with edits, which come in the order of the file. All else stays as it is:
 * comments, layout, encoding and line ends.
 */
public final class JsonSplicer implements Closeable {
  private static final int HEAD = 8 << 10;

  private final Reader in;
  private final Writer out;
  private final String lineEnd;
  private final char[] buffer = new char[HEAD];
  private long position;

  public JsonSplicer(Path from, Path to) throws IOException {
    byte[] head;
    try (InputStream start = Files.newInputStream(from)) {
      head = start.readNBytes(HEAD);
    }
    Charset charset = TextFiles.charsetOf(head, UTF_8);
    String text = new String(head, charset);
    this.lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
    this.in = TextFiles.open(from, UTF_8);
    this.out = Files.newBufferedWriter(to, charset);
    if (text.startsWith("\uFEFF")) {
      out.write('\uFEFF');
    }
  }

  /** Gives members of an entry new values. Those that it lacks come after its last. */
  public void set(JsonMembers entry, Map<String, JsonNode> members) throws IOException {
    for (String key :
        members.keySet().stream()
            .sorted(comparingLong(key -> entry.spanOf(key).start()))
            .toList()) {
      String value = JsonWriter.spaced(requireNonNull(members.get(key)));
      replace(entry.spanOf(key), entry.has(key) ? value : ", \"" + key + "\": " + value);
    }
  }

  public void insert(long offset, String text) throws IOException {
    replace(new JsonMembers.Span(offset, offset), text);
  }

  public void replace(JsonMembers.Span span, String text) throws IOException {
    advanceTo(span.start(), out);
    out.write(text.replace("\n", lineEnd));
    advanceTo(span.end(), Writer.nullWriter());
  }

  private void advanceTo(long offset, Writer copy) throws IOException {
    while (position < offset) {
      int count = in.read(buffer, 0, (int) Math.min(buffer.length, offset - position));
      if (count < 0) {
        throw new IOException("the file has changed while it was being rewritten");
      }
      copy.write(buffer, 0, count);
      position += count;
    }
  }

  /** Copies the rest. */
  @Override
  public void close() throws IOException {
    try (in;
        out) {
      in.transferTo(out);
    }
  }
}
