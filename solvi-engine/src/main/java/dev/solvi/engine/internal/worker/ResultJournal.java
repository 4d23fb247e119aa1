package dev.solvi.engine.internal.worker;

import dev.solvi.Status;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.cases.FileResult;
import dev.solvi.engine.internal.cases.ResultSink;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.report.TestStatus;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The results so far, kept on disk so that the next fork can go on where a dead one stopped. It is
 * written in blocks of whole records; the cases of a block that was lost are simply run again.
 */
final class ResultJournal implements ResultSink, Closeable {
  private static final int BLOCK = 64 << 10;
  private static final long BLOCK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final byte START = 1;
  private static final byte CASE = 2;
  private static final byte END = 3;

  /**
   * How far earlier forks came.
   *
   * @param files how many are complete
   * @param started whether the next one has been started
   * @param lastItem the last case reported of that one, or -1
   */
  record Bookmark(int files, boolean started, int lastItem, long cases) {}

  private final RandomAccessFile file;
  private final boolean eager;
  private final ByteArrayOutputStream block = new ByteArrayOutputStream(2 * BLOCK);
  private final DataOutputStream out = new DataOutputStream(block);
  private long nanosInBlock;

  /** An eager journal writes each result at once. */
  ResultJournal(Path file, boolean eager) throws IOException {
    this.eager = eager;
    this.file = new RandomAccessFile(file.toFile(), "rw");
  }

  /** Passes on what earlier forks reported, and prepares to append. */
  Bookmark replay(ResultSink sink) throws IOException {
    var mark = new Bookmark(0, false, -1, 0);
    long end = 0;
    while (file.length() - end >= Integer.BYTES) {
      int length = file.readInt();
      if (file.length() - file.getFilePointer() < length) {
        break;
      }
      byte[] bytes = new byte[length];
      file.readFully(bytes);
      end = file.getFilePointer();
      for (var in = new DataInputStream(new ByteArrayInputStream(bytes)); in.available() > 0; ) {
        mark = replayRecord(in, sink, mark);
      }
    }
    file.setLength(end);
    file.seek(end);
    return mark;
  }

  private static Bookmark replayRecord(DataInputStream in, ResultSink sink, Bookmark mark)
      throws IOException {
    byte type = in.readByte();
    if (type == START) {
      sink.start(Path.of(text(in)));
      return new Bookmark(mark.files(), true, -1, mark.cases());
    }
    if (type == END) {
      var errors = list(in, () -> new Flaw(in.readInt(), text(in)));
      sink.end(new FileResult(errors, texts(in), texts(in), in.readInt(), in.readInt()));
      return new Bookmark(mark.files() + 1, false, -1, mark.cases());
    }
    var result =
        new CaseResult(
            in.readInt(),
            in.readInt(),
            text(in),
            TestStatus.valueOf(text(in)),
            texts(in),
            texts(in),
            texts(in),
            list(
                in,
                () ->
                    new CaseResult.Reported(
                        text(in), JsonReader.parse(text(in)), Status.valueOf(text(in)))),
            in.readLong(),
            null);
    sink.add(result);
    return new Bookmark(mark.files(), true, result.index(), mark.cases() + 1);
  }

  @Override
  public void start(Path path) throws IOException {
    out.writeByte(START);
    write(path.toString());
  }

  @Override
  public void add(CaseResult result) throws IOException {
    out.writeByte(CASE);
    out.writeInt(result.index());
    out.writeInt(result.line());
    write(result.name());
    write(result.status().name());
    write(result.problems());
    write(result.notes());
    write(result.stackTrace());
    out.writeInt(result.answers().size());
    for (CaseResult.Reported answer : result.answers()) {
      write(answer.question());
      write(JsonWriter.compact(answer.value()));
      write(answer.status().name());
    }
    out.writeLong(result.nanos());
    nanosInBlock += result.nanos();
    if (eager || block.size() >= BLOCK || nanosInBlock >= BLOCK_NANOS) {
      flush();
    }
  }

  @Override
  public void end(FileResult result) throws IOException {
    out.writeByte(END);
    out.writeInt(result.errors().size());
    for (Flaw error : result.errors()) {
      out.writeInt(error.line());
      write(error.message());
    }
    write(result.stackTrace());
    write(result.warnings());

    out.writeInt(result.filteredOut());
    out.writeInt(result.skipped());
    flush();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void flush() throws IOException {
    file.write(
        ByteBuffer.allocate(Integer.BYTES + block.size())
            .putInt(block.size())
            .put(block.toByteArray())
            .array());
    block.reset();
    nanosInBlock = 0;
  }

  /** As UTF-16 code units, since a name may hold a lone surrogate. */
  private void write(String text) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + 2 * text.length()).putInt(text.length());
    bytes.asCharBuffer().put(text);
    out.write(bytes.array());
  }

  private void write(List<String> texts) throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      write(text);
    }
  }

  private static String text(DataInputStream in) throws IOException {
    return ByteBuffer.wrap(in.readNBytes(2 * in.readInt())).asCharBuffer().toString();
  }

  private static List<String> texts(DataInputStream in) throws IOException {
    return list(in, () -> text(in));
  }

  private interface Element<T> {
    T read() throws IOException;
  }

  private static <T> List<T> list(DataInputStream in, Element<T> element) throws IOException {
    var list = new ArrayList<T>();
    for (int size = in.readInt(); list.size() < size; ) {
      list.add(element.read());
    }
    return list;
  }
}
