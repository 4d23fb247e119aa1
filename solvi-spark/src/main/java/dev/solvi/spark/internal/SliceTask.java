package dev.solvi.spark.internal;

import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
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

  private final SliceWork work;
  private final TaskRetries retries;
  private final SerializableConfiguration hadoop;

  SliceTask(SliceWork work, TaskRetries retries, SerializableConfiguration hadoop) {
    this.work = work;
    this.retries = retries;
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
        return retries.replyOrFail(e.result(), TaskContext.get().attemptNumber());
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
    return work.doWith(slice, fork);
  }
}
