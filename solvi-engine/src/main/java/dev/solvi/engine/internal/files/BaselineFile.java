package dev.solvi.engine.internal.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * One of the files of a baseline. Each can be read without the others.
 *
 * @param entry its path inside the zip archive at {@code path}, if it is in one
 * @param names its path below the baseline's folder, which goes on inside an archive
 * @param partitions the columns that its folders give, as in {@code day=2026-03-01}; undecoded
 * @param format as {@link FileFormats} tells it
 * @param identity tells the file from another that has taken its name
 */
public record BaselineFile(
    Path path,
    @Nullable String entry,
    List<String> names,
    Map<String, String> partitions,
    String format,
    boolean isEmpty,
    String identity) {

  /** The most that is unpacked to disk, for a reader that needs a file of its own. */
  private static final long MAX_COPY = 4L << 30;

  /** A path that can be read until it is closed. */
  public record Opened(Path path, Closeable resources) implements Closeable {
    @Override
    public void close() throws IOException {
      resources.close();
    }
  }

  /** Tells the format from the content, which is the file itself or an entry in it. */
  static BaselineFile of(
      Path file, Path content, List<String> names, Map<String, String> partitions)
      throws IOException {
    String format = FileFormats.of(content);
    return new BaselineFile(
        file,
        content.equals(file) ? null : content.toString(),
        names,
        partitions,
        format,
        !FileFormats.isAPythonStore(format) && FileFormats.isEmpty(content),
        identityOf(file));
  }

  private static String identityOf(Path file) throws IOException {
    return String.valueOf(Files.readAttributes(file, BasicFileAttributes.class).fileKey());
  }

  /** Returns it as another machine has it: as a copy, or at the same path. */
  public BaselineFile readFrom(Path content) throws IOException {
    return of(content, content, names, partitions);
  }

  /** Whether the file has been rotated or removed since it was listed. */
  public boolean wasReplaced() throws IOException {
    return !Files.exists(path) || !identityOf(path).equals(identity);
  }

  /**
   * Makes it readable.
   *
   * @throws ZipException if its archive is damaged
   */
  public Opened open() throws IOException {
    if (entry == null) {
      return new Opened(path, () -> {});
    }
    FileSystem archive = archiveAt(path);
    Opened opened = null;
    try {
      Path inside = archive.getPath(entry);
      if (FileFormats.isText(format)) {
        unpack(inside, OutputStream.nullOutputStream());
        opened = new Opened(inside, archive);
        return opened;
      }
      return copyOf(inside);
    } finally {
      if (opened == null) {
        archive.close();
      }
    }
  }

  static FileSystem archiveAt(Path file) throws IOException {
    try {
      return FileSystems.newFileSystem(file);
    } catch (ProviderNotFoundException e) {
      throw new ZipException("no archive");
    }
  }

  private static Opened copyOf(Path inside) throws IOException {
    if (Files.size(inside) > MAX_COPY) {
      throw new ZipException("more than 4 GB");
    }
    String name = String.valueOf(inside.getFileName());
    Path copy = Files.createTempFile("solvi", name.replaceAll(".*\\.|\\W", "."));
    try (OutputStream out = Files.newOutputStream(copy)) {
      unpack(inside, out);
    } catch (IOException e) {
      Files.delete(copy);
      throw e;
    }
    return new Opened(copy, () -> Files.deleteIfExists(copy));
  }

  /** Checks the entry's size and checksum, which the JDK's file system for archives does not. */
  private static void unpack(Path inside, OutputStream out) throws IOException {
    try (var in = new CheckedInputStream(Files.newInputStream(inside), new CRC32())) {
      long left = Files.size(inside);
      var buffer = new byte[64 << 10];
      for (int count; left >= 0 && (count = in.read(buffer)) >= 0; left -= count) {
        out.write(buffer, 0, count);
      }
      if (left != 0 || !Files.getAttribute(inside, "zip:crc").equals(in.getChecksum().getValue())) {
        throw new ZipException("wrong checksum");
      }
    }
  }
}
