package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.diff.where.DecisionProfile;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.WireReader;
import dev.solvi.engine.internal.protocol.WireWriter;
import dev.solvi.engine.internal.source.DecisionPlace;
import dev.solvi.internal.store.PrivateLedgerFiles;
import dev.solvi.internal.text.StagedFile;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The file in which a slice leaves its tally: a zip archive of sections, each a sequence of records
 * of the {@link Wire}. Only the solvi that wrote it reads it. It has amounts and segments, so it is
 * as private as a store.
 */
final class TallyFile {
  /** What the file has, in this order. */
  enum Section {
    /** A {@link Change} for each changed decision, in the baseline's order. */
    CHANGES,
    /** The {@link Profiles} of the other compared decisions. */
    PROFILES,
    /** What the numbers in all profiles stand for. */
    LEGEND,
    SUMMARY
  }

  /** A changed decision. Whether it is accepted is left to the merge. */
  record Change(
      DecisionPlace place,
      DecisionFinding.Difference difference,
      @Nullable DecisionProfile profile) {}

  /** Decisions that have the same profile. */
  record Profiles(DecisionProfile profile, long count) {}

  /** The name of an empty entry. */
  private static final String MADE_BY =
      "a tally of solvi " + TallyFile.class.getPackage().getImplementationVersion();

  private TallyFile() {}

  /** Writes the sections one after the other. The file appears only when it is whole. */
  static final class Writer implements Closeable {
    private final StagedFile staged;
    private final ZipOutputStream zip;
    private final BufferedOutputStream buffer;
    private final WireWriter wire;

    Writer(Path file) throws IOException {
      this.staged = new StagedFile(file);
      this.zip =
          new ZipOutputStream(
              new BufferedOutputStream(
                  Files.newOutputStream(PrivateLedgerFiles.create(staged.path()))));
      this.buffer = new BufferedOutputStream(zip, 1 << 16);
      this.wire = new WireWriter(buffer);
      zip.setLevel(Deflater.BEST_SPEED);
      zip.putNextEntry(new ZipEntry(MADE_BY));
      zip.putNextEntry(new ZipEntry(Section.CHANGES.name()));
    }

    void add(Record item) throws IOException {
      wire.write(item);
    }

    /** Ends the section that is being written, and starts another. */
    void start(Section next) throws IOException {
      endTheSection();
      zip.putNextEntry(new ZipEntry(next.name()));
    }

    private void endTheSection() throws IOException {
      wire.write(null);
      buffer.flush();
    }

    void publish() throws IOException {
      endTheSection();
      zip.close();
      staged.replace();
    }

    @Override
    public void close() throws IOException {
      try (staged) {
        zip.close();
      }
    }
  }

  /** Reads the records of one section. It throws a {@link GoalException} for a bad file. */
  static final class Reader<T extends Record> implements Closeable {
    private final Path file;
    private final Class<T> type;
    private final ZipFile zip;
    private final WireReader wire;

    Reader(Path file, Section section, Class<T> type) throws IOException {
      this.file = file;
      this.type = type;
      try {
        this.zip = new ZipFile(file.toFile());
      } catch (ZipException | EOFException e) {
        throw damaged();
      }
      ZipEntry entry = zip.getEntry(section.name());
      boolean isOurs = zip.getEntry(MADE_BY) != null;
      if (!isOurs || entry == null || !isIntact(entry)) {
        zip.close();
        throw isOurs
            ? damaged()
            : new GoalException(
                file.getFileName() + " is not " + MADE_BY + "; run its shard again");
      }
      this.wire = new WireReader(new BufferedInputStream(zip.getInputStream(entry), 1 << 14));
    }

    /** A {@link ZipFile} does not check this itself. */
    private boolean isIntact(ZipEntry entry) throws IOException {
      try (var bytes = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
        bytes.transferTo(OutputStream.nullOutputStream());
        return bytes.getChecksum().getValue() == entry.getCrc();
      } catch (ZipException | EOFException garbled) {
        return false;
      }
    }

    /** Returns null after the last. */
    @Nullable T next() {
      try {
        return wire.next(type);
      } catch (IOException | RuntimeException ofAnotherSnapshot) {
        throw damaged(); // its message could quote the file's data
      }
    }

    private GoalException damaged() {
      return new GoalException(file.getFileName() + " is cut off or damaged; run its shard again");
    }

    @Override
    public void close() throws IOException {
      zip.close();
    }
  }

  /** Reads a section that has one record. */
  static <T extends Record> T read(Path file, Section section, Class<T> type) throws IOException {
    try (var reader = new Reader<>(file, section, type)) {
      return requireNonNull(reader.next());
    }
  }
}
