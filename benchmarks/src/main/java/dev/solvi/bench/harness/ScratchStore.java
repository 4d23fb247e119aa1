package dev.solvi.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The place of a SQLite file under {@code target}, which is deleted on closing. */
public final class ScratchStore implements AutoCloseable {
  private final Path file;

  /** Deletes what an interrupted run left there. */
  public ScratchStore(String name) throws IOException {
    file = Path.of("target", name + ".db").toAbsolutePath();
    close();
  }

  public Path file() {
    return file;
  }

  @Override
  public void close() throws IOException {
    for (String suffix : List.of("", "-wal", "-shm")) {
      Files.deleteIfExists(Path.of(file + suffix));
    }
  }
}
