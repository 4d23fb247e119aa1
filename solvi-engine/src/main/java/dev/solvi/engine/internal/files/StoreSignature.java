package dev.solvi.engine.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.internal.text.TextFiles;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** Tells a JSON Lines store from a log, by how its records start. */
public final class StoreSignature {
  private static final String START = "{\"solvi\":";

  private StoreSignature() {}

  /** Looks at two lines, as the first may have been cut off when the file was split. */
  public static boolean isIn(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (Reader text = new BufferedReader(TextFiles.open(file, UTF_8))) {
      String first = startOfNextLine(text);
      return first.equals(START) || startOfNextLine(text).equals(START);
    } catch (EOFException | ZipException damaged) {
      return false; // reading it as a log reports the damage
    }
  }

  /** Skips blank lines and indentation, and keeps no more of a line than it has to. */
  private static String startOfNextLine(Reader text) throws IOException {
    var start = new StringBuilder();
    for (int next = text.read(); next >= 0; next = text.read()) {
      if (start.isEmpty() && Character.isWhitespace(next)) {
        continue;
      }
      if (next == '\n' || next == '\r') {
        break;
      }
      if (start.length() < START.length()) {
        start.append((char) next);
      }
    }
    return start.toString();
  }
}
