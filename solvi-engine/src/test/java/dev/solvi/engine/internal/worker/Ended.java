package dev.solvi.engine.internal.worker;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.util.stream.Stream;

/** How a goal ended, and what it printed, with single quotes for double. */
record Ended(GoalResult.Verdict verdict, String console) {
  static Ended of(GoalResult outcome) {
    String lines = outcome.lines().stream().map(line -> line.text() + "\n").collect(joining());
    return new Ended(outcome.verdict(), (lines + outcome.summary()).replace('"', '\''));
  }

  Ended passes(String... phrases) {
    assertThat(verdict).as(console).isEqualTo(GoalResult.Verdict.PASSED);
    return says(phrases);
  }

  Ended fails(String... phrases) {
    assertThat(verdict).as(console).isIn(GoalResult.Verdict.FAILED, GoalResult.Verdict.BROKEN);
    return says(phrases);
  }

  Ended says(String... phrases) {
    Stream.of(phrases)
        .forEach(phrase -> assertThat(console.replaceAll(" +", " ")).contains(phrase));
    return this;
  }
}
