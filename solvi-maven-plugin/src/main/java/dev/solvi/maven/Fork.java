package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.ForkCrash;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.ForkHeartbeat;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.codehaus.plexus.util.FileUtils;

/** Has a forked JVM serve a request, and starts another whenever the user's code ends one. */
final class Fork {
  private static final long POLL_MILLIS = 250;
  private static final Duration PROGRESS = Duration.ofSeconds(5);

  /**
   * How long a JVM may be silent beyond the timeout. Its own watchdog deals with all but a freeze.
   */
  private static final Duration FROZEN = Duration.ofSeconds(30);

  private final Jvm jvm;
  private final List<Path> classPath;
  private final Request request;
  private final Consumer<String> progress;
  private long nextProgress = System.nanoTime() + PROGRESS.toNanos();

  Fork(Jvm jvm, List<Path> classPath, Request request, Consumer<String> progress) {
    this.jvm = request.goal() instanceof Request.Mutate ? jvm.forMutants() : jvm;
    this.classPath = classPath;
    this.request = request;
    this.progress = progress;
  }

  /** Returns the outcome. What the JVMs print goes to the log. */
  GoalResult run(Path log) throws IOException {
    ModuleLayout layout = request.layout();
    Files.createDirectories(layout.results());
    try (Scratch scratch = Scratch.in(layout.target());
        var output = new ForkOutput(log, request.goal().isConfidential())) {
      var exchange = new ForkFolder(scratch.folder());

      return output.mentionedIn(runToTheEnd(exchange, output), layout);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return GoalResult.broken("the build was interrupted");
    }
  }

  private GoalResult runToTheEnd(ForkFolder exchange, ForkOutput output)
      throws IOException, InterruptedException {
    List<String> command = jvm.command(classPath, exchange, request.layout());
    var deaths = new ArrayList<ForkCrash>();
    while (true) {
      Wire.write(exchange.deaths(), new ForkFolder.Deaths(deaths));
      Files.deleteIfExists(exchange.vitals());
      String ending = runOnce(command, exchange, output);
      if (Files.exists(exchange.outcome())) {
        return Wire.read(exchange.outcome(), GoalResult.class);
      }
      ForkHeartbeat.Reading last = ForkHeartbeat.read(exchange.vitals());
      var death =
          new ForkCrash(
              last.file(),
              last.item(),
              last.cause().isEmpty() ? ending : last.cause(),
              last.overran());
      if (last.pulse() == 0) {
        return output.failureToStart(
            "the forked JVM did not start; check solvi.argLine, and that "
                + jvm.executable()
                + " is Java 17 or newer");
      }
      boolean stuck =
          deaths.stream()
              .anyMatch(
                  earlier -> earlier.file() == death.file() && earlier.item() == death.item());
      if (!request.goal().survivesDeaths()
          || death.file() < 0
          || stuck
          || deaths.size() > 2 * ForkFolder.MAX_DEATHS) {
        return output.failure("the forked JVM cannot go on: it " + death.cause());
      }
      deaths.add(death);
    }
  }

  /** Runs one JVM, and says how it ended in case it has not said so itself. */
  private String runOnce(List<String> command, ForkFolder exchange, ForkOutput output)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command)
            .directory(request.layout().base().toFile())
            .redirectErrorStream(true)
            .start();
    var killer = new Thread(() -> abandon(process, exchange), "solvi-kill");
    Runtime.getRuntime().addShutdownHook(killer);
    try {
      Thread pump = output.pump(process.getInputStream());
      sendRequest(process);
      boolean froze = !awaitExit(process, exchange);
      if (froze) {
        kill(process);
      }
      int exitCode = process.waitFor();
      pump.join(POLL_MILLIS); // a process that the user's code started may hold the pipe open
      return froze ? "froze the JVM" : "ended the JVM with exit code " + exitCode;
    } finally {
      if (process.isAlive()) {
        kill(process);
      }
      removeHook(killer);
    }
  }

  private void sendRequest(Process process) {
    try (OutputStream in = process.getOutputStream()) {
      Wire.write(in, request);
    } catch (IOException ignored) {
      // The JVM has ended without reading it, which the missing outcome will show.
    }
  }

  /** Returns false if the JVM's pulse stops before it exits. */
  private boolean awaitExit(Process process, ForkFolder exchange)
      throws IOException, InterruptedException {
    long pulse = -1;
    long silentPolls = 0;
    long patience = FROZEN.plusSeconds(request.timeoutSeconds()).toMillis() / POLL_MILLIS;
    while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      ForkHeartbeat.Reading now = ForkHeartbeat.read(exchange.vitals());
      silentPolls = now.pulse() == pulse ? silentPolls + 1 : 0;
      pulse = now.pulse();
      if (request.timeoutSeconds() > 0 && silentPolls > patience) {
        return false;
      }
      showProgress(now);
    }
    return true;
  }

  private void showProgress(ForkHeartbeat.Reading now) {
    if (System.nanoTime() - nextProgress < 0) {
      return;
    }
    nextProgress = System.nanoTime() + PROGRESS.toNanos();
    String done = String.format(Locale.ROOT, "%,d", now.done());
    if (now.file() == ForkCrash.SEARCH) {
      progress.accept(
          now.done() > 0
                  && request.goal() instanceof Request.Test test
                  && test.search().fuzzing().perCase() > 0
              ? "Inputs run so far: " + done
              : "Searching for variants");
    } else if (now.file() >= ForkCrash.FIRST_MUTANT) {
      progress.accept("Mutants tried so far: " + (now.file() - ForkCrash.FIRST_MUTANT));
    } else if (request.goal() instanceof Request.Test test && now.file() >= 0) {
      String file = request.layout().onConsole(test.file(now.file()));
      progress.accept(
          (now.file() < test.files().size() ? "Cases run so far: " : "Decisions so far: ")
              + done
              + "; in file "
              + (now.file() + 1)
              + " of "
              + (test.files().size() + test.corpora().size())
              + ", "
              + file);
    } else if (request.goal() instanceof Request.Pin || !request.goal().locations().isEmpty()) {
      progress.accept("Decisions so far: " + done);
    }
  }

  /** Maven ends with its shutdown hooks, before the scratch folder would be closed. */
  private static void abandon(Process process, ForkFolder exchange) {
    kill(process);
    try {
      process.waitFor(1, TimeUnit.SECONDS);
      FileUtils.deleteDirectory(exchange.folder().toFile());
    } catch (IOException | InterruptedException ignored) {
      // The next build deletes it.
    }
  }

  private static void kill(Process process) {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  /** Also keeps an interrupted Maven, whose hook has killed one fork, from starting the next. */
  private static void removeHook(Thread hook) throws InterruptedException {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      throw new InterruptedException(shuttingDown.getMessage());
    }
  }
}
