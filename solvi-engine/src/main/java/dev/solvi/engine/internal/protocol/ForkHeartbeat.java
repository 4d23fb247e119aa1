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
  private static final int CURRENT = 16;
  private static final int CRASHED = 28;
  private static final int OVERRAN = 40;
  private static final int CAUSE_LENGTH = 44;
  private static final int CAUSE = 48;
  private static final int ACTIVITY_LENGTH = 2048;
  private static final int ACTIVITY = 2052;
  private static final int SIZE = 2560;

  // The offsets within CURRENT and CRASHED, each of which holds a task and an item.
  private static final int KIND = 0;
  private static final int INDEX = 4;
  private static final int ITEM = 8;

  /**
   * One reading.
   *
   * @param pulse a count that rises as long as the JVM is not frozen
   * @param task the one that ended the fork, if it has said so, or else the latest
   * @param cause why the fork ended; empty if it has not said so
   * @param overran whether it ended because work outlasted its time limit
   */
  public record Reading(
      long pulse, long done, ForkTask task, int item, String cause, boolean overran) {}

  private final ByteBuffer memory;

  /** Creates the file, for the fork. */
  public ForkHeartbeat(Path file) throws IOException {
    try (FileChannel channel =
        FileChannel.open(
            file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      memory = channel.map(FileChannel.MapMode.READ_WRITE, 0, SIZE);
    }
  }

  /** Reads the file, for the launcher; all zero if the fork has not come so far. */
  @SuppressWarnings("EnumOrdinal") // both JVMs run the same version of the enum
  public static Reading read(Path file) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.wrap(
            Arrays.copyOf(Files.exists(file) ? Files.readAllBytes(file) : new byte[0], SIZE));
    int work = bytes.getInt(CAUSE_LENGTH) > 0 ? CRASHED : CURRENT;
    return new Reading(
        bytes.getLong(PULSE),
        bytes.getLong(DONE),
        new ForkTask(ForkTask.Kind.values()[bytes.getInt(work + KIND)], bytes.getInt(work + INDEX)),
        bytes.getInt(work + ITEM),
        new String(bytes.array(), CAUSE, bytes.getInt(CAUSE_LENGTH), UTF_8),
        bytes.getInt(OVERRAN) != 0);
  }

  /** Reads what the fork has last said that it is doing; empty if nothing. */
  public static String activity(Path file) throws IOException {
    byte[] bytes = Arrays.copyOf(Files.exists(file) ? Files.readAllBytes(file) : new byte[0], SIZE);
    return new String(bytes, ACTIVITY, ByteBuffer.wrap(bytes).getInt(ACTIVITY_LENGTH), UTF_8);
  }

  public void announce(String activity) {
    byte[] text = activity.getBytes(UTF_8);
    int length = Math.min(text.length, SIZE - ACTIVITY);
    memory
        .putInt(ACTIVITY_LENGTH, 0)
        .put(ACTIVITY, text, 0, length)
        .putInt(ACTIVITY_LENGTH, length);
  }

  public void beat() {
    memory.putLong(PULSE, memory.getLong(PULSE) + 1);
  }

  public void at(ForkTask task, int item) {
    put(CURRENT, task, item);
  }

  public void done(long count) {
    memory.putLong(DONE, count);
  }

  /**
   * Records why the fork is ending, unless that is known, and blames the latest item. Allocates
   * nothing: the heap may be full.
   */
  public synchronized void crashing(byte[] cause) {
    if (memory.getInt(CAUSE_LENGTH) == 0) {
      for (int field = KIND; field <= ITEM; field += Integer.BYTES) {
        memory.putInt(CRASHED + field, memory.getInt(CURRENT + field));
      }
      putCause(cause);
    }
  }

  /** Blames the given item, since other threads go on to later ones meanwhile. */
  public synchronized void crashing(ForkTask task, int item, byte[] cause, boolean overran) {
    if (memory.getInt(CAUSE_LENGTH) == 0) {
      put(CRASHED, task, item);
      memory.putInt(OVERRAN, overran ? 1 : 0);
      putCause(cause);
    }
  }

  @SuppressWarnings("EnumOrdinal") // both JVMs run the same version of the enum
  private void put(int work, ForkTask task, int item) {
    memory
        .putInt(work + KIND, task.kind().ordinal())
        .putInt(work + INDEX, task.index())
        .putInt(work + ITEM, item);
  }

  private void putCause(byte[] cause) {
    int length = Math.min(cause.length, ACTIVITY_LENGTH - CAUSE);
    memory.put(CAUSE, cause, 0, length).putInt(CAUSE_LENGTH, length);
  }
}
