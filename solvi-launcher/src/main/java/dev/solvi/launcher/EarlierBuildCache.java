package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Comparator.comparingLong;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Keeps the last few earlier builds, apart from the results that CI servers publish. An entry is
 * there whole or not at all, and only one thread of one process makes entries at a time.
 */
final class EarlierBuildCache {
  static final int KEPT = 4;

  /** More are kept while they are recent, since another build may still be reading them. */
  private static final int KEPT_IF_RECENT = 16;

  private static final Duration RECENT = Duration.ofHours(1);

  /** Makes the entries of one kind. */
  interface Maker {
    /** Fills an empty folder. The scratch folder beside it is deleted afterwards. */
    void make(Path entry, Path scratch) throws IOException;

    /** Whether what an entry points to outside the cache is still there. */
    default boolean isUsable(Path entry) throws IOException {
      return true;
    }
  }

  private final Path folder;

  EarlierBuildCache(Path target) throws IOException {
    folder = Files.createDirectories(target.resolve("solvi-earlier")).toRealPath();
  }

  /** Returns a name for all that decides an entry's content. */
  static String key(List<String> inputs) {
    byte[] bytes = String.join("\0", inputs).getBytes(UTF_8);
    return UUID.nameUUIDFromBytes(bytes).toString().replace("-", "").substring(0, 16);
  }

  /** Returns the place for the log of making an entry, which is evicted like one. */
  Path log(String key) {
    return folder.resolve(key + ".log");
  }

  /** Returns an entry's folder, and makes it first if need be. */
  Path get(String key, Maker maker) throws IOException {
    Path lockFile = folder.resolve(".lock");
    // A file lock belongs to the whole process, where each module may have its own copy of this
    // class. An interned text is one object for all of them.
    Object monitor = lockFile.toString().intern();
    synchronized (monitor) {
      try (FileChannel lock = FileChannel.open(lockFile, CREATE, WRITE)) {
        await(lock);
        Path entry = folder.resolve(key);
        if (!Files.isDirectory(entry) || !maker.isUsable(entry)) {
          make(entry, maker);
        }
        return Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
      }
    }
  }

  private static void await(FileChannel lock) throws IOException {
    try {
      lock.lock();
    } catch (IOException e) {
      // Some network file systems have no locks, and one build at a time needs none.
      if (!lock.isOpen()) {
        throw e;
      }
    }
  }

  private void make(Path entry, Maker maker) throws IOException {
    Files.writeString(folder.resolve(".gitignore"), "*\n");
    Path work = folder.resolve(".work");
    ScratchFolder.delete(work);
    try {
      Path staged = Files.createDirectories(work.resolve("entry"));
      discard(entry, work);
      evict(work);
      maker.make(staged, work);
      Files.move(staged, entry, ATOMIC_MOVE);
    } finally {
      ScratchFolder.delete(work);
    }
  }

  /** Makes room for one more. */
  private void evict(Path work) throws IOException {
    List<Path> newestFirst;
    try (Stream<Path> all = Files.list(folder)) {
      newestFirst =
          all.filter(each -> !each.getFileName().toString().startsWith("."))
              .sorted(comparingLong(each -> -each.toFile().lastModified()))
              .toList();
    }
    Instant recently = Instant.now().minus(RECENT);
    for (int rank = KEPT; rank <= newestFirst.size(); rank++) {
      Path entry = newestFirst.get(rank - 1);
      if (rank >= KEPT_IF_RECENT
          || Files.getLastModifiedTime(entry).toInstant().isBefore(recently)) {
        discard(entry, work);
      }
    }
  }

  /** Moves it away first, so that a build which is killed leaves no half of it. */
  private static void discard(Path entry, Path work) throws IOException {
    if (Files.exists(entry)) {
      ScratchFolder.delete(Files.move(entry, work.resolve("discarded"), ATOMIC_MOVE));
    }
  }
}
