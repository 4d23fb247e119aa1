package dev.solvi.maven;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.codehaus.plexus.util.FileUtils;

/**
 * A folder that one run has to itself. It takes the first number whose lock is free, so builds in
 * one module never meet, and what a killed build has left goes with the next.
 */
final class Scratch implements Closeable {
  /** A file lock belongs to the whole process, and closing any channel to the file releases it. */
  private static final Set<Path> TAKEN_HERE = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel lock;

  private Scratch(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /** Returns an empty folder. It is apart from the results, which CI servers publish. */
  static Scratch in(Path target) throws IOException {
    Path all = Files.createDirectories(target.resolve("solvi-scratch")).toRealPath();
    for (int number = 1; ; number++) {
      Path folder = all.resolve(Integer.toString(number));
      if (TAKEN_HERE.add(folder)) {
        var scratch =
            new Scratch(folder, FileChannel.open(Path.of(folder + ".lock"), CREATE, WRITE));
        if (scratch.tryLock()) {
          FileUtils.deleteDirectory(folder.toFile());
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
      FileUtils.deleteDirectory(folder.toFile());
    } finally {
      release();
    }
  }
}
