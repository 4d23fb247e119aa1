package dev.solvi.engine.internal.protocol;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Function;

/**
 * Carries records between two JVMs of one solvi version. Their components may be records, sealed
 * interfaces of records, lists, sets, maps, enums, paths, texts, numbers and {@code long[]}. The
 * reader's types, never the bytes, decide which classes are built.
 */
public final class Wire {
  private Wire() {}

  /** Writes a record so that a reader sees all of it or no file. */
  public static void write(Path file, Record message) throws IOException {
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    try (OutputStream out = Files.newOutputStream(partial)) {
      write(out, message);
    }
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  public static void write(OutputStream stream, Record message) throws IOException {
    var out = new BufferedOutputStream(stream);
    new WireWriter(out).write(message);
    out.flush();
  }

  public static <T extends Record> T read(Path file, Class<T> type) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, type);
    }
  }

  public static <T extends Record> T read(InputStream stream, Class<T> type) throws IOException {
    return new WireReader(new BufferedInputStream(stream)).read(type);
  }

  /** Reads a record, with each of its paths as a function makes it from the writer's text. */
  public static <T extends Record> T read(
      InputStream stream, Class<T> type, Function<String, Path> paths) throws IOException {
    return new WireReader(new BufferedInputStream(stream), paths).read(type);
  }
}
