package dev.solvi.engine.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/**
 * What a fork is doing, kept in a memory-mapped file: writing it costs no system call, and it
 * outlasts even {@code kill -9}.
 */
public final class ForkHeartbeat {
  private static final int PULSE = 0;
  private static final int DONE = 8;
  private static final int FILE = 16;
  private static final int ITEM = 20;
  private static final int CAUSE_LENGTH = 24;
  private static final int LAST_FILE = 28;
  private static final int LAST_ITEM = 32;
  private static final int OVERRAN = 36;
  private static final int CAUSE = 40;
  private static final int SIZE = 2048;

  /**
   * One reading.
   *
   * @param pulse a count that rises as long as the JVM is not frozen
   * @param file the index of the file in hand, or -1 if there is none
   * @param cause the fork's last words; empty if it left none
   * @param overran whether it ended because work outlasted its time limit
   */
  public record Reading(long pulse, long done, int file, int item, String cause, boolean overran) {}

  private final ByteBuffer memory;

  /** Creates the file, for the fork. */
  public ForkHeartbeat(Path file) throws IOException {
    try (FileChannel channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      memory = channel.map(FileChannel.MapMode.READ_WRITE, 0, SIZE);
    }
  }

  /** Reads the file, for the plugin; all zero if the fork has not come so far. */
  public static Reading read(Path file) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.wrap(
            Arrays.copyOf(Files.exists(file) ? Files.readAllBytes(file) : new byte[0], SIZE));
    boolean spoke = bytes.getInt(CAUSE_LENGTH) > 0;
    return new Reading(
        bytes.getLong(PULSE),
        bytes.getLong(DONE),
        bytes.getInt(spoke ? LAST_FILE : FILE) - 1,
        bytes.getInt(spoke ? LAST_ITEM : ITEM),
        new String(bytes.array(), CAUSE, bytes.getInt(CAUSE_LENGTH), UTF_8),
        bytes.getInt(OVERRAN) != 0);
  }

  public void beat() {
    memory.putLong(PULSE, memory.getLong(PULSE) + 1);
  }

  public void at(int file, int item) {
    memory.putInt(FILE, file + 1).putInt(ITEM, item);
  }

  public void done(long count) {
    memory.putLong(DONE, count);
  }

  /**
   * Records why the fork is ending, unless that is known. Allocates nothing: the heap may be full.
   */
  public void dying(byte[] cause) {
    dying(memory.getInt(FILE) - 1, memory.getInt(ITEM), cause, false);
  }

  /** Records which work ended the fork too, as other threads go on to theirs meanwhile. */
  public synchronized void dying(int file, int item, byte[] cause, boolean overran) {
    if (memory.getInt(CAUSE_LENGTH) == 0) {
      memory.putInt(LAST_FILE, file + 1).putInt(LAST_ITEM, item).putInt(OVERRAN, overran ? 1 : 0);
      int length = Math.min(cause.length, SIZE - CAUSE);
      memory.put(CAUSE, cause, 0, length).putInt(CAUSE_LENGTH, length);
    }
  }
}
