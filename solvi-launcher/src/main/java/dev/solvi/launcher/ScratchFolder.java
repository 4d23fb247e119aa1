package dev.solvi.launcher;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Comparator.reverseOrder;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A folder that one run has to itself. It takes the first number whose lock is free, so builds in
 * one module never meet, and what a killed build has left goes with the next.
 */
public final class ScratchFolder implements Closeable {
  /** A file lock belongs to the whole process, and closing any channel to the file releases it. */
  private static final Set<Path> TAKEN_HERE = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel lock;

  private ScratchFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /** Returns an empty folder. It is apart from the results, which CI servers publish. */
  static ScratchFolder in(Path target) throws IOException {
    Path all = Files.createDirectories(target.resolve("solvi-scratch")).toRealPath();
    for (int number = 1; ; number++) {
      Path folder = all.resolve(Integer.toString(number));
      if (TAKEN_HERE.add(folder)) {
        var scratch =
            new ScratchFolder(folder, FileChannel.open(Path.of(folder + ".lock"), CREATE, WRITE));
        if (scratch.tryLock()) {
          delete(folder);
          Files.createDirectory(folder);
          return scratch;
        }
        scratch.release();
      }
    }
  }

  Path folder() {
    return folder;
  }

  /** Deletes a folder, if it exists, with all that is in it. It follows no link. */
  public static void delete(Path folder) throws IOException {
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> all = Files.walk(folder)) {
        for (Path path : all.sorted(reverseOrder()).toList()) {
          Files.deleteIfExists(path);
        }
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }
  }

  private boolean tryLock() {
    try {
      return lock.tryLock() != null;
    } catch (IOException unsupported) {
      return true; // some network file systems have no locks, and one build at a time needs none
    }
  }

  private void release() throws IOException {
    try {
      lock.close();
    } finally {
      TAKEN_HERE.remove(folder);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      delete(folder);
    } finally {
      release();
    }
  }
}
