package dev.solvi.launcher;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.ForkCrash;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.ForkHeartbeat;
import dev.solvi.engine.internal.protocol.ForkTask;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Has a forked JVM serve a request, and starts another whenever the user's code ends one. */
final class Fork {
  private static final long POLL_MILLIS = 250;
  private static final Duration PROGRESS = Duration.ofSeconds(5);

  /**
   * How long a JVM may be silent beyond the timeout. Its own watchdog deals with all but a freeze.
   */
  private static final Duration FROZEN = Duration.ofSeconds(30);

  private static final String EXITED = "ended the JVM with exit code ";

  /** SIGKILL and SIGTERM. A step of a split diff can be repeated, so no decision is blamed. */
  private static final Set<String> BY_A_SIGNAL = Set.of(EXITED + 137, EXITED + 143);

  private final Jvm jvm;
  private final List<Path> classPath;
  private final Request request;
  private final Consumer<String> progress;
  private final Set<String> announced = new HashSet<>();
  private long nextProgress = System.nanoTime() + PROGRESS.toNanos();

  Fork(Jvm jvm, List<Path> classPath, Request request, Consumer<String> progress) {
    this.jvm = jvm;
    this.classPath = classPath;
    this.request = request;
    this.progress = progress;
  }

  /** Returns the outcome. What the JVMs print goes to the log. */
  GoalResult run(Path log) throws IOException {
    ModuleLayout layout = request.layout();
    Files.createDirectories(layout.results());
    try (ScratchFolder scratch = ScratchFolder.in(layout.target());
        var output = new ForkOutput(log, request.goal().isConfidential())) {
      var forkFolder = new ForkFolder(scratch.folder());

      return output.mentionedIn(runToTheEnd(forkFolder, output), layout);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return GoalResult.broken("the build was interrupted");
    }
  }

  private GoalResult runToTheEnd(ForkFolder forkFolder, ForkOutput output)
      throws IOException, InterruptedException {
    List<Path> withServices =
        ModuleServices.addedTo(classPath, forkFolder.folder().resolve("services"));
    ProcessBuilder command = jvm.process(withServices, forkFolder, request.layout());
    var crashes = new ArrayList<ForkCrash>();
    // Each explanation bounds its own crashes, and has not to answer for those of another.
    var byActivity = new HashMap<String, Integer>();
    while (true) {
      Wire.write(forkFolder.crashes(), new ForkFolder.Crashes(crashes));
      Files.deleteIfExists(forkFolder.heartbeat());
      String ending = runOnce(command, forkFolder, output);
      if (Files.exists(forkFolder.outcome())) {
        return Wire.read(forkFolder.outcome(), GoalResult.class);
      }
      ForkHeartbeat.Reading last = ForkHeartbeat.read(forkFolder.heartbeat());
      var crash =
          new ForkCrash(
              last.task(),
              last.item(),
              last.cause().isEmpty() ? ending : last.cause(),
              last.overran());
      if (last.pulse() == 0) {
        return output
            .failureToStart(
                "the forked JVM did not start; check "
                    + Options.ARG_LINE
                    + " and that of the unit tests, and that "
                    + jvm.executable()
                    + " is Java 17 or newer")
            .blamingTheMachineIf(true);
      }
      boolean unexplained = last.cause().isEmpty();
      if (unexplained && BY_A_SIGNAL.contains(ending) && request.goal() instanceof SplitDiff) {
        return output
            .failure(
                "the forked JVM was killed from outside, as happens when a machine or a container runs out of memory; give it more, or lower -Xmx in "
                    + Options.ARG_LINE)
            .blamingTheMachineIf(true);
      }
      boolean repeated =
          crashes.stream().anyMatch(earlier -> earlier.isAt(crash.task(), crash.item()));
      if (!request.goal().survivesCrashes()
          || crash.task().kind() == ForkTask.Kind.NONE
          || repeated
          || byActivity.merge(ForkHeartbeat.activity(forkFolder.heartbeat()), 1, Integer::sum)
              > 2 * ForkFolder.MAX_CRASHES + 1) {
        return output
            .failure("the forked JVM cannot go on: it " + crash.cause())
            .blamingTheMachineIf(unexplained && crash.task().kind() == ForkTask.Kind.NONE);
      }
      crashes.add(crash);
    }
  }

  /** Runs one JVM, and says how it ended in case it has not said so itself. */
  private String runOnce(ProcessBuilder command, ForkFolder forkFolder, ForkOutput output)
      throws IOException, InterruptedException {
    Process process = command.start();
    var killer = new Thread(() -> abandon(process, forkFolder), "solvi-kill");
    Runtime.getRuntime().addShutdownHook(killer);
    try {
      Thread pump = output.pump(process.getInputStream());
      sendRequest(process);
      boolean froze = !awaitExit(process, forkFolder);
      if (froze) {
        kill(process);
      }
      int exitCode = process.waitFor();
      pump.join(POLL_MILLIS); // a process that the user's code started may hold the pipe open
      return froze ? "froze the JVM" : EXITED + exitCode;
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
  private boolean awaitExit(Process process, ForkFolder forkFolder)
      throws IOException, InterruptedException {
    long pulse = -1;
    long silentPolls = 0;
    long patience = FROZEN.plusSeconds(request.timeoutSeconds()).toMillis() / POLL_MILLIS;
    while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      ForkHeartbeat.Reading now = ForkHeartbeat.read(forkFolder.heartbeat());
      silentPolls = now.pulse() == pulse ? silentPolls + 1 : 0;
      pulse = now.pulse();
      if (request.timeoutSeconds() > 0 && silentPolls > patience) {
        return false;
      }
      forkFolder.notices().stream().filter(announced::add).forEach(progress);
      showProgress(now, forkFolder);
    }
    return true;
  }

  private void showProgress(ForkHeartbeat.Reading now, ForkFolder forkFolder) throws IOException {
    if (System.nanoTime() - nextProgress < 0) {
      return;
    }
    nextProgress = System.nanoTime() + PROGRESS.toNanos();
    String activity = ForkHeartbeat.activity(forkFolder.heartbeat());
    String line = activity.isEmpty() ? progressLine(now.task(), now.done()) : activity;
    if (line != null) {
      progress.accept(line);
    }
  }

  private @Nullable String progressLine(ForkTask task, long done) {
    Request.Goal goal = request.goal();
    String count = String.format(Locale.ROOT, "%,d", done);
    if (task.kind() == ForkTask.Kind.VARIANTS) {
      boolean fuzzes = goal instanceof Request.Test test && test.search().fuzzing().perCase() > 0;
      return fuzzes && done > 0 ? "Inputs run so far: " + count : "Searching for variants";
    }
    if (task.kind() == ForkTask.Kind.MUTANT) {
      return "Mutants tried so far: " + task.index();
    }
    if (task.kind() == ForkTask.Kind.FILE && goal instanceof Request.Test test) {
      return "%s so far: %s; in file %s of %s, %s"
          .formatted(
              task.index() < test.files().size() ? "Cases run" : "Decisions",
              count,
              task.index() + 1,
              test.files().size() + test.corpora().size(),
              request.layout().onConsole(test.file(task.index())));
    }
    return goal instanceof Request.Pin || !goal.locations().isEmpty()
        ? "Decisions so far: " + count
        : null;
  }

  /**
   * Runs in a shutdown hook: an interrupted build ends before it would close the scratch folder.
   */
  private static void abandon(Process process, ForkFolder forkFolder) {
    kill(process);
    try {
      process.waitFor(1, TimeUnit.SECONDS);
      ScratchFolder.delete(forkFolder.folder());
    } catch (IOException | InterruptedException ignored) {
      // The next build deletes it.
    }
  }

  private static void kill(Process process) {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  /** Also keeps an interrupted build, whose hook has killed one fork, from starting the next. */
  private static void removeHook(Thread hook) throws InterruptedException {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      throw new InterruptedException(shuttingDown.getMessage());
    }
  }
}
