package dev.solvi.spark.internal;

import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.launcher.SparkJob;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.spark.SparkConf;

/** The main class of a bundle. */
public final class SparkMain {
  private SparkMain() {}

  /** Takes the folder for the tallies. */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length == 3 && arguments[0].equals(SparkJob.FOR_A_BUILD)) {
      forABuild(arguments[2], new ForkFolder(Path.of(arguments[1])));
      System.exit(0);
    } else if (arguments.length != 1) {
      say("name one folder for the result, as in: spark-submit BUNDLE hdfs:///tmp/diff-1");
      System.exit(2);
    } else if (!submitted(arguments[0])) {
      System.exit(1);
    }
  }

  private static void forABuild(String output, ForkFolder build) throws IOException {
    SparkJob.Credentials credentials = Wire.read(System.in, SparkJob.Credentials.class);
    var lifeline = new Thread(SparkMain::exitWithTheBuild, "solvi-lifeline");
    lifeline.setDaemon(true);
    lifeline.start();
    var conf = new SparkConf();
    Wire.write(build.outcome(), run(conf, job -> credentials, output, build::announce));
  }

  private static void exitWithTheBuild() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException ended) {
      // The same as its end.
    }
    System.exit(1);
  }

  /** What is printed here is part of Spark's logs. */
  private static boolean submitted(String output) throws IOException {
    var conf = new SparkConf();
    SparkJob job = UnpackedBundle.ofThisJvm(conf).job();
    GoalResult result =
        run(conf, it -> DriverCredentials.from(it, System.getenv()), output, SparkMain::say);
    if (result.verdict() == GoalResult.Verdict.PASSED) {
      say("the tallies are in " + output + ". Nothing has been judged yet. In the same checkout:");
      job.readBack()
          .forEach(command -> say("  " + command.replace(" OUTPUT ", " " + output + " ")));
      return true;
    }
    var text = new StringBuilder();
    result.lines().forEach(line -> text.append(line.text()).append('\n'));
    text.append(result.summary());
    if (job.diff().showValues().isEmpty()) {
      text.toString().lines().forEach(SparkMain::say);
    } else {
      say(
          "the diff has stopped. With solvi.showValues the reason may hold data, so it is in "
              + new OutputFolder(output, job, HadoopFiles.configuration(conf))
                  .writeFailure(text.toString()));
    }
    return result.verdict() == GoalResult.Verdict.NOTHING;
  }

  /** Returns a result that has passed if all tallies have been written. */
  private static GoalResult run(
      SparkConf conf,
      Function<SparkJob, SparkJob.Credentials> credentials,
      String output,
      Consumer<String> progress) {
    try {
      SparkRounds.run(
          conf, credentials.apply(UnpackedBundle.ofThisJvm(conf).job()), output, progress);
      return new GoalResult(GoalResult.Verdict.PASSED, "", List.of());
    } catch (DiffStopped e) {
      return e.result();
    } catch (LinkageError e) {
      return GoalResult.broken(
          "this solvi does not work with this version of Spark ("
              + SafeErrors.describe(e)
              + "); use another of either");
    } catch (Exception e) { // Scala throws checked exceptions that it does not declare
      SafeErrors.withoutData(e).printStackTrace();
      return GoalResult.broken("Spark's driver has failed: " + SafeErrors.describe(e));
    }
  }

  private static void say(String line) {
    System.out.println("solvi: " + line);
  }
}
