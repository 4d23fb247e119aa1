package dev.solvi.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskRetriesTest {
  private static final GoalResult OF_THE_BASELINE = GoalResult.broken("Zaphod");
  private static final GoalResult OF_THE_MACHINE = OF_THE_BASELINE.blamingTheMachineIf(true);

  private final TaskRetries retries = new TaskRetries(4, 0);

  @Test
  void aMachinesFaultIsRetriedWithoutItsWordsUntilTheLastAttempt() throws IOException {
    assertThatThrownBy(() -> retries.replyOrFail(OF_THE_MACHINE, 2))
        .isInstanceOf(IOException.class)
        .hasMessageNotContaining("Zaphod")
        .hasNoCause();
    assertThat(retries.replyOrFail(OF_THE_MACHINE, 3)).isEqualTo(TaskReply.stopped(OF_THE_MACHINE));
  }

  @Test
  void anyOtherFaultIsNotRetried() throws IOException {
    assertThat(retries.replyOrFail(OF_THE_BASELINE, 0))
        .isEqualTo(TaskReply.stopped(OF_THE_BASELINE));
  }

  @ParameterizedTest
  @CsvSource({"spark://master:7077, 6", "yarn, 6", "local, 1", "local[*], 1", "'local[2,3]', 3"})
  void theAttemptsAreThoseThatSparkMakes(String master, int attempts) {
    var conf = new SparkConf(false).setMaster(master).set("spark.task.maxFailures", "6");

    assertThat(TaskRetries.of(conf).attempts()).isEqualTo(attempts);
  }
}
