package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps what forks print in a log of bounded size, apart from the results and the console. */
final class ForkOutput implements Closeable {
  private static final int MAX_BYTES = 10 << 20;
  private static final int FIRST_BYTES = 8 << 10;
  private static final int SHOWN_LINES = 15;

  private final Path log;
  private final boolean confidential;
  private final ByteArrayOutputStream first = new ByteArrayOutputStream();
  private @Nullable OutputStream out;
  private long printed;
  private boolean closed;

  /**
   * Confidential output is not kept, as the user's code may log the production data that it is
   * given.
   */
  ForkOutput(Path log, boolean confidential) {
    this.confidential = confidential;
    this.log = log;
  }

  /** Starts a thread that drains the stream. */
  Thread pump(InputStream in) {
    var thread = new Thread(() -> drain(in), "solvi-output");
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  private void drain(InputStream in) {
    byte[] buffer = new byte[8192];
    try (in) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        append(buffer, count);
      }
    } catch (IOException ignored) {
      // The pipe closes under the reader when a fork is killed, and no result depends on the log.
    }
  }

  private synchronized void append(byte[] bytes, int count) throws IOException {
    if (printed < FIRST_BYTES) {
      first.write(bytes, 0, count);
    }
    if (!closed && !confidential && printed < MAX_BYTES) {
      out = out == null ? Files.newOutputStream(log) : out;
      out.write(bytes, 0, count);
    }
    printed += count;
  }

  /** Returns the outcome with a line that points to the log, if anything was printed. */
  synchronized GoalResult mentionedIn(GoalResult outcome, ModuleLayout layout) {
    if (printed == 0 || confidential) {
      return outcome;
    }
    String what =
        printed > MAX_BYTES
            ? "The first 10 MB of what the code printed are in "
            : "What the code printed is in ";
    return outcome.after(new GoalResult.Line(GoalResult.Level.INFO, what + layout.onConsole(log)));
  }

  /** Returns the outcome of a JVM that never came to read any data, with what it printed. */
  synchronized GoalResult failureToStart(String why) {
    return failure(why, first.toString(UTF_8));
  }

  /** Returns the outcome of a fork that could not report, with the last that it printed. */
  synchronized GoalResult failure(String why) throws IOException {
    return failure(why, out == null ? "" : new String(Files.readAllBytes(log), UTF_8));
  }

  private static GoalResult failure(String why, String printed) {
    List<String> lines = printed.lines().toList();
    return new GoalResult(
        GoalResult.Verdict.BROKEN,
        why,
        lines.stream()
            .skip(Math.max(0, lines.size() - SHOWN_LINES))
            .map(
                line ->
                    new GoalResult.Line(
                        GoalResult.Level.ERROR,
                        line.substring(0, Math.min(line.length(), 300)).replaceAll("\\p{Cc}", " ")))
            .toList());
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    if (out != null) {
      out.close();
    }
  }
}
