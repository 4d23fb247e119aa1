package dev.solvi.engine.internal.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.internal.text.TextFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** Tells UTF-8 from Windows-1252, neither of which need have a mark. */
final class Encoding {
  private static final int ENOUGH = 1000;

  private Encoding() {}

  /** Goes by the majority, so that one damaged row does not garble the rest of a UTF-8 file. */
  static Charset of(Path file) throws IOException {
    int good = 0;
    int bad = 0;
    char[] buffer = new char[64 << 10];
    try (Reader reader = TextFiles.open(file, UTF_8)) {
      for (int n; good + bad < ENOUGH && (n = reader.read(buffer)) >= 0; ) {
        for (int i = 0; i < n; i++) {
          if (buffer[i] == TextFiles.UNDECODABLE) {
            bad++;
          } else if (buffer[i] > 127) {
            good++;
          }
        }
      }
    } catch (EOFException | ZipException e) {
      // Records reports damaged gzip data at its line.
    }
    return bad > good ? Charset.forName("windows-1252") : UTF_8;
  }
}
