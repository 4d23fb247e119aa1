package dev.solvi.engine.internal.diff.where;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts equal profiles. What outgrows its memory goes to a temporary file. Not thread-safe. */
final class ProfileCounts implements Closeable {
  private final Path scratch;
  private final int maxBytes;
  private final Map<DecisionProfile, long[]> counts = new HashMap<>();
  private final List<Integer> blockSizes = new ArrayList<>();
  private int bytes;
  private @Nullable FileChannel file;

  ProfileCounts(Path scratch, int maxBytes) {
    this.scratch = scratch;
    this.maxBytes = maxBytes;
  }

  void add(DecisionProfile profile, long count) throws IOException {
    long[] soFar = counts.computeIfAbsent(profile, unused -> new long[1]);
    bytes += soFar[0] == 0 ? profile.bytes() + Long.BYTES : 0;
    soFar[0] += count;
    if (bytes > maxBytes) {
      writeABlock();
    }
  }

  private void writeABlock() throws IOException {
    if (file == null) {
      Path path = Files.createTempFile(Files.createDirectories(scratch), "profiles", null);
      file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
    }
    ByteBuffer block = ByteBuffer.allocate(bytes);
    counts.forEach((profile, count) -> profile.writeTo(block.putLong(count[0])));
    block.flip();
    while (block.hasRemaining()) {
      file.write(block);
    }
    blockSizes.add(bytes);
    counts.clear();
    bytes = 0;
  }

  /** Shows the profiles in no order. One may come several times, each with a part of its count. */
  void forEach(WhereSurvey.Visitor visitor) throws IOException {
    for (Map.Entry<DecisionProfile, long[]> each : counts.entrySet()) {
      visitor.accept(each.getKey(), each.getValue()[0]);
    }
    long position = 0;
    for (int size : blockSizes) {
      ByteBuffer block = ByteBuffer.allocate(size);
      while (block.hasRemaining()) {
        if (file == null || file.read(block, position + block.position()) < 0) {
          throw new EOFException("a temporary file in " + scratch + " was cut short");
        }
      }
      position += size;
      block.flip();
      while (block.hasRemaining()) {
        long count = block.getLong();
        visitor.accept(DecisionProfile.readFrom(block), count);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
