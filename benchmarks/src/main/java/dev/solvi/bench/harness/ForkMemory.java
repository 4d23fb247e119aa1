package dev.solvi.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.atomic.AtomicLong;

/** Watches the resident memory of solvi's forked JVMs below this process, on Linux. */
public final class ForkMemory implements AutoCloseable {
  private static final long EVERY_MILLIS = 250;

  private final Timer timer = new Timer(true);
  private final AtomicLong peakKilobytes = new AtomicLong();

  public ForkMemory() {
    var look =
        new TimerTask() {
          @Override
          public void run() {
            ProcessHandle.current().descendants().forEach(ForkMemory.this::read);
          }
        };
    timer.schedule(look, 0, EVERY_MILLIS);
  }

  private void read(ProcessHandle process) {
    Path folder = Path.of("/proc", Long.toString(process.pid()));
    try {
      if (Files.readString(folder.resolve("cmdline")).contains("ForkMain")) {
        Files.readAllLines(folder.resolve("status")).stream()
            .filter(line -> line.startsWith("VmHWM:"))
            .map(line -> Long.parseLong(line.replaceAll("\\D", "")))
            .forEach(kilobytes -> peakKilobytes.accumulateAndGet(kilobytes, Math::max));
      }
    } catch (IOException ended) {
      // It was last read a moment ago.
    }
  }

  /** Returns the most that one has had, heap and all else together. */
  public double peakMegabytes() {
    if (peakKilobytes.get() == 0) {
      throw new IllegalStateException("no fork was seen in /proc");
    }
    return peakKilobytes.get() / 1024.0;
  }

  @Override
  public void close() {
    timer.cancel();
  }
}
