package dev.solvi.spark.internal;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.launcher.SparkJob;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.util.SerializableConfiguration;

/** The driver's part of a diff: it plans the slices, and runs them until each has a tally. */
final class SparkRounds {
  private static final String SLICES = "spark.solvi.slices";

  /** So that a slow task holds few others up, and a lost one costs little. */
  private static final int SLICES_PER_SLOT = 3;

  private final SparkCluster cluster;
  private final StepFork.Access access;
  private final PrivateFolder scratch;
  private final SerializableConfiguration hadoop;

  private SparkRounds(SparkCluster cluster, StepFork.Access access, PrivateFolder scratch) {
    this.cluster = cluster;
    this.access = access;
    this.scratch = scratch;
    this.hadoop = new SerializableConfiguration(cluster.spark().hadoopConfiguration());
  }

  static void run(
      SparkConf conf, SparkJob.Credentials credentials, String folder, Consumer<String> progress)
      throws IOException {
    UnpackedBundle bundle = UnpackedBundle.ofThisJvm(conf);
    SparkJob job = bundle.job();
    int wanted = slicesAskedFor(conf);
    Configuration hadoop = HadoopFiles.configuration(conf);
    var output = new OutputFolder(folder, job, hadoop);
    output.prepare();
    var access =
        new StepFork.Access(
            credentials,
            DriverCredentials.passwordsFor(
                credentials.baseline(), DriverCredentials.passwordFile()),
            conf.get("spark.solvi.java", ""));
    conf.setAppName("solvi diff of " + job.request().layout().name());
    ForkSize.reserveMemory(conf, job);
    try (PrivateFolder scratch = PrivateFolder.in(conf)) {
      var divider = new BaselineDivider(new StepFork(bundle, access, scratch, 2), hadoop);
      List<PlannedSlice> slices;
      Path tallies = scratch.folder("tallies");
      try (var cluster = new SparkCluster(conf, progress)) {
        slices =
            divider.divide(wanted > 0 ? wanted : SLICES_PER_SLOT * cluster.slots(), wanted == 0);
        progress.accept("Slices of the baseline: " + slices.size());
        new SparkRounds(cluster, access, scratch).tally(slices, tallies);
      }
      for (PlannedSlice each : slices) {
        output.addTally(each.slice().number(), slices.size(), fileOf(each, tallies));
      }
    }
  }

  private static int slicesAskedFor(SparkConf conf) {
    String text = conf.get(SLICES, "0");
    if (!text.matches("\\d{1,5}")) {
      throw new DiffStopped(SLICES + " must be a whole number below 100,000");
    }
    return Integer.parseInt(text);
  }

  /** A survey answers all that was asked, and a baseline raises only so many questions. */
  private void tally(List<PlannedSlice> all, Path tallies) throws IOException {
    var answers = new ArrayList<Path>();
    List<PlannedSlice> open = all;
    for (int round = 1; ; round++) {
      Path questions = scratch.folder("questions-" + round);
      runTasks("Slices re-run", open, tallying(answers), tallies, questions);
      open = open.stream().filter(slice -> !Files.exists(fileOf(slice, tallies))).toList();
      if (open.isEmpty()) {
        return;
      }
      List<Path> asked = open.stream().map(slice -> fileOf(slice, questions)).toList();
      Path answered = scratch.folder("answers-" + round);
      runTasks("Slices surveyed", all, surveying(asked), answered, answered);
      all.forEach(slice -> answers.add(fileOf(slice, answered)));
    }
  }

  private SliceTask tallying(List<Path> answers) throws IOException {
    return task(new SliceWork.Tallying(SharedFiles.of(answers, cluster.spark(), scratch)));
  }

  private SliceTask surveying(List<Path> questions) throws IOException {
    return task(new SliceWork.Surveying(SharedFiles.of(questions, cluster.spark(), scratch)));
  }

  private SliceTask task(SliceWork work) {
    return new SliceTask(work, TaskRetries.of(cluster.spark().getConf()), hadoop);
  }

  private void runTasks(
      String activity, List<PlannedSlice> slices, SliceTask task, Path outputs, Path questions)
      throws IOException {
    var orders = new ArrayList<byte[]>();
    for (PlannedSlice slice : slices) {
      orders.add(new SliceTask.Order(slice, access).bytes());
    }
    cluster.run(
        activity,
        orders,
        task,
        (index, reply) -> {
          try (InputStream content = TaskReply.contentOf(reply)) {
            if (TaskReply.STOPPED.isKindOf(reply)) {
              throw new DiffStopped(Wire.read(content, GoalResult.class));
            }
            Path folder = TaskReply.OUTPUT.isKindOf(reply) ? outputs : questions;
            Files.copy(content, fileOf(slices.get(index), folder));
          }
        });
  }

  private static Path fileOf(PlannedSlice slice, Path folder) {
    return folder.resolve(Integer.toString(slice.slice().number()));
  }
}
