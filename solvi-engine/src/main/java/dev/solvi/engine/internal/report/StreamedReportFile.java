package dev.solvi.engine.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A report that grows in a scratch file and appears under its name only when it is whole. */
public final class StreamedReportFile {
  private static final int CHUNK = 32 << 10;

  private final Path file;
  private final OutputStream body;
  private final StringBuilder text = new StringBuilder(2 * CHUNK);
  private long size;

  public StreamedReportFile(Path file) throws IOException {
    this.file = file;
    this.body = Files.newOutputStream(file);
  }

  /** Returns the buffer to append to. */
  public StringBuilder text() {
    return text;
  }

  /** Moves the buffer to the file if it has grown large. */
  public void spill() throws IOException {
    if (text.length() >= CHUNK) {
      flush();
    }
  }

  /** Returns about how many bytes have been written. */
  long size() {
    return size;
  }

  /** Ends the draft, and moves it to the target with a head that could not be known earlier. */
  public void publish(String head, Path target) throws IOException {
    flush();
    body.close();
    Path whole = file;
    if (!head.isEmpty()) {
      whole = file.resolveSibling(file.getFileName() + ".whole");
      try (OutputStream out = Files.newOutputStream(whole)) {
        out.write(head.getBytes(UTF_8));
        Files.copy(file, out);
      }
    }
    Files.createDirectories(target.getParent());
    Files.move(whole, target, StandardCopyOption.REPLACE_EXISTING);
  }

  /** Ends the draft, and deletes it. */
  public void discard() throws IOException {
    body.close();
    Files.delete(file);
  }

  private void flush() throws IOException {
    byte[] bytes = text.toString().getBytes(UTF_8);
    body.write(bytes);
    size += bytes.length;
    text.setLength(0);
  }
}
