package dev.solvi.internal.text;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file that is written to a temporary place and appears under its name only when it is whole. A
 * process that is killed leaves the old content or the new, and nothing beside it.
 */
public final class StagedFile implements Closeable {
  /** The system property that names the folder to write in; by default the temporary one. */
  public static final String FOLDER = "solvi.staging";

  private final Path target;
  private final Path folder;

  /** Starts a file, which need not exist. A link is followed, and stays a link. */
  public StagedFile(Path file) throws IOException {
    target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    folder =
        Files.createTempDirectory(
            Path.of(System.getProperty(FOLDER, System.getProperty("java.io.tmpdir"))), "staged");
  }

  /** Returns where to write. It has the file's own name, and what is written beside it is lost. */
  public Path path() {
    return folder.resolve(target.getFileName());
  }

  /** Puts the content in the file's place, with the permissions that the file has. */
  public void replace() throws IOException {
    sync(path());
    Files.createDirectories(requireNonNull(target.getParent()));
    Path whole = Files.exists(target) ? withTargetAttributes() : path();
    try {
      Files.move(whole, target, ATOMIC_MOVE);
    } catch (AtomicMoveNotSupportedException onAnotherFileSystem) {
      Path partial = target.resolveSibling("." + target.getFileName() + ".partial");
      try {
        Files.copy(whole, partial, COPY_ATTRIBUTES, REPLACE_EXISTING);
        sync(partial);
        Files.move(partial, target, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    }
  }

  /**
   * Puts the content in place as a new file.
   *
   * @throws FileAlreadyExistsException rather than overwrite one
   */
  public void create() throws IOException {
    if (Files.exists(target)) {
      throw new FileAlreadyExistsException(target.toString());
    }
    replace();
  }

  /** Copying is the one portable way to carry over the owner, the permissions and the rest. */
  private Path withTargetAttributes() throws IOException {
    Path copy = Files.copy(target, folder.resolve("~" + target.getFileName()), COPY_ATTRIBUTES);
    try (OutputStream out = Files.newOutputStream(copy)) {
      Files.copy(path(), out);
    }
    sync(copy);
    return copy;
  }

  /** Without this, a power cut could leave the new name with no content. */
  private static void sync(Path file) throws IOException {
    try (var open = new RandomAccessFile(file.toFile(), "rw")) {
      open.getFD().sync();
    }
  }

  /** Discards whatever has not been put in place. */
  @Override
  public void close() throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
