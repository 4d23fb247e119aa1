package dev.solvi.engine.internal.running;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.json.Json;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TurnQueueTest {
  private final TurnQueue queue = new TurnQueue(Duration.ofMillis(1));
  private final RunningDecision first = decision();
  private final RunningDecision second = decision();

  @Test
  void decisionsRunSideBySideUntilAnotherThreadAsks() {
    queue.enter(first, false, TurnQueueTest::neverWaits);
    queue.enter(second, false, TurnQueueTest::neverWaits);
    assertThat(first.isMistakable()).isFalse();

    queue.forAnotherThread();

    assertThat(first.isMistakable()).isTrue();
    assertThat(second.isMistakable()).isTrue();
  }

  @Test
  void aHungDecisionIsPassedOverAndIsVoidShouldItEverEnd() {
    TurnQueue.Turn hung = queue.enter(first, true, TurnQueueTest::neverWaits);

    queue.enter(second, true, () -> {});

    assertThat(queue.forAnotherThread()).isSameAs(second);
    queue.leave(hung);
    assertThat(first.isMistakable()).isTrue();
    assertThat(second.isMistakable()).isFalse();
  }

  private static void neverWaits() {
    throw new AssertionError("it had to wait");
  }

  private static RunningDecision decision() {
    return new RunningDecision(Query.of(Json.object(), null), new DecisionTurns());
  }
}
