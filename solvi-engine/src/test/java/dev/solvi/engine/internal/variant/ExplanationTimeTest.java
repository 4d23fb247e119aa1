package dev.solvi.engine.internal.variant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.coverage.RunCoverage;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ExplanationTimeTest {
  private long now;
  private final ExplanationTime time = new ExplanationTime(Duration.ofSeconds(80), () -> now);

  private VariantRunner.Monitored<String> runFor(int seconds) {
    return time.timed(
        () -> {
          now += Duration.ofSeconds(seconds).toNanos();
          return new VariantRunner.Monitored<>("", RunCoverage.NONE);
        });
  }

  @Test
  void aVariantGetsAShareOrSeveralTimesWhatTheInputTook() {
    assertThat(time.allowance()).hasSeconds(10);
    assertThat(time.asWritten(time::allowance)).hasSeconds(80);
    time.asWritten(() -> runFor(5));
    assertThat(time.allowance()).hasSeconds(20);
  }

  @Test
  void similarTestsThatHangLeaveMostOfTheTimeToTheSearch() {
    runFor(10);
    assertThat(time.mayPrepare()).isTrue();
    runFor(70);
    assertThat(time.mayPrepare()).isFalse();
    assertThat(time.partOfTheRest(2)).hasSeconds(30);
    runFor(59);
    assertThat(time.isOver()).isFalse();
    time.charge(Duration.ofSeconds(1));
    assertThat(time.isOver()).isTrue();
  }
}
