package dev.solvi.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;

final class Folders {
  private Folders() {}

  /** Returns each entry's name, with a checksum of its bytes. */
  static Map<String, Long> contents(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      var contents = new TreeMap<String, Long>();
      for (Path entry : entries.toList()) {
        var checksum = new CRC32();
        checksum.update(Files.isDirectory(entry) ? new byte[0] : Files.readAllBytes(entry));
        contents.put(entry.getFileName().toString(), checksum.getValue());
      }
      return contents;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> tree = Files.walk(from)) {
      for (Path entry : tree.toList()) {
        Files.copy(entry, to.resolve(from.relativize(entry)));
      }
    }
  }
}
