package dev.solvi.spark.internal;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.launcher.SparkJob;
import dev.solvi.launcher.SparkJobFork;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.stream.Stream;

/** Runs steps of the diff on this machine, each in a fork of its own. */
record StepFork(UnpackedBundle bundle, Access access, PrivateFolder scratch, int cores) {
  /**
   * What every fork gets from the driver.
   *
   * @param passwords lines of a {@code .pgpass} file; empty to leave that to this machine
   * @param java the executable; empty for that of this JVM
   */
  record Access(SparkJob.Credentials credentials, String passwords, String java) {
    @Override
    public String toString() {
      return "Access";
    }
  }

  /**
   * Returns the one of a step's outputs that it has written.
   *
   * @throws DiffStopped if it has written none
   */
  Path run(SplitDiff.Step step, Path... outputs) throws IOException {
    SparkJob job = bundle.job();
    var options = new ArrayList<>(ForkSize.options(cores));
    options.add("-Djava.io.tmpdir=" + scratch.folder("tmp"));
    Path java = ForkJava.ofRelease(job.javaRelease(), access.java());
    GoalResult result =
        new SparkJobFork(job, credentials(), java, options)
            .serve(step, scratch.path().resolve("fork.log"));
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("the task was cancelled, or its executor is ending");
    }
    return Stream.of(outputs)
        .filter(Files::exists)
        .findFirst()
        .orElseThrow(() -> new DiffStopped(asInTheBuild(result)));
  }

  private SparkJob.Credentials credentials() throws IOException {
    SparkJob.Credentials given = access.credentials();
    var variables = new HashMap<>(given.variables());
    if (!access.passwords().isEmpty()) {
      Path file = Files.createTempFile(scratch.path(), "pgpass", "");
      variables.put("PGPASSFILE", Files.writeString(file, access.passwords()).toString());
    }
    return new SparkJob.Credentials(given.baseline(), given.properties(), variables);
  }

  /** Gives files the paths that they have in the build, and drops the mention of a removed log. */
  private GoalResult asInTheBuild(GoalResult result) {
    String root = bundle.root().toString();
    return new GoalResult(
        result.verdict() == GoalResult.Verdict.PASSED
            ? GoalResult.Verdict.BROKEN
            : result.verdict(),
        result.summary().replace(root, ""),
        result.lines().stream()
            .filter(line -> !line.text().contains(scratch.path().toString()))
            .map(line -> new GoalResult.Line(line.level(), line.text().replace(root, "")))
            .toList(),
        result.claimed(),
        result.unclaimed(),
        result.changedIn(),
        result.ofTheMachine());
  }
}
