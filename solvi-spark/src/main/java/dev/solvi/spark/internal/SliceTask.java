package dev.solvi.spark.internal;

import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.SerializableConfiguration;
import scala.collection.Iterator;
import scala.runtime.AbstractFunction1;

/** What an executor does for one slice. It turns an {@link Order} into a {@link TaskReply}. */
final class SliceTask extends AbstractFunction1<Iterator<byte[]>, byte[]> implements Serializable {
  private static final long serialVersionUID = 1;

  /** A task's own data, which Spark neither stores nor shows. */
  record Order(PlannedSlice planned, StepFork.Access access) {
    byte[] bytes() throws IOException {
      var bytes = new ByteArrayOutputStream();
      Wire.write(bytes, this);
      return bytes.toByteArray();
    }
  }

  private final boolean isASurvey;
  private final SharedFiles shared;
  private final SerializableConfiguration hadoop;

  /** The files are the questions of a survey, or else the answers of all so far. */
  SliceTask(boolean isASurvey, SharedFiles shared, SerializableConfiguration hadoop) {
    this.isASurvey = isASurvey;
    this.shared = shared;
    this.hadoop = hadoop;
  }

  @Override
  public byte[] apply(Iterator<byte[]> partition) {
    SparkConf conf = SparkEnv.get().conf();
    try (PrivateFolder scratch = PrivateFolder.in(conf)) {
      Order order = Wire.read(new ByteArrayInputStream(partition.next()), Order.class);
      try {
        return reply(order, UnpackedBundle.ofThisJvm(conf), scratch);
      } catch (DiffStopped e) {
        return TaskReply.stopped(e.result());
      }
    } catch (IOException | RuntimeException e) {
      throw SafeErrors.withoutData(e);
    }
  }

  private byte[] reply(Order order, UnpackedBundle bundle, PrivateFolder scratch)
      throws IOException {
    var fork = new StepFork(bundle, order.access(), scratch, TaskContext.get().cpus());
    String baseline = bundle.job().diff().baseline().location();
    Slice slice = order.planned().readableHere(baseline, hadoop.value(), scratch);
    List<Path> files = shared.copyTo(scratch);
    Path output = scratch.path().resolve("output");
    Path questions = scratch.path().resolve("questions");
    SplitDiff.Step step =
        isASurvey
            ? new SplitDiff.Survey(slice, files, output)
            : new SplitDiff.Tally(slice, output, new SplitDiff.Surveys(files, questions));
    Path written = fork.run(step, output, questions);
    return (written.equals(output) ? TaskReply.OUTPUT : TaskReply.QUESTIONS).with(written);
  }
}
