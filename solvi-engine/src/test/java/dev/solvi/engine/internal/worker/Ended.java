package dev.solvi.engine.internal.worker;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.Outcome;
import java.util.stream.Stream;

/** How a goal ended, and what it printed, with single quotes for double. */
record Ended(Outcome.Verdict verdict, String console) {
  static Ended of(Outcome outcome) {
    String lines = outcome.lines().stream().map(line -> line.text() + "\n").collect(joining());
    return new Ended(outcome.verdict(), (lines + outcome.summary()).replace('"', '\''));
  }

  Ended passes(String... phrases) {
    assertThat(verdict).as(console).isEqualTo(Outcome.Verdict.PASSED);
    return says(phrases);
  }

  Ended fails(String... phrases) {
    assertThat(verdict).as(console).isIn(Outcome.Verdict.FAILED, Outcome.Verdict.BROKEN);
    return says(phrases);
  }

  Ended says(String... phrases) {
    Stream.of(phrases)
        .forEach(phrase -> assertThat(console.replaceAll(" +", " ")).contains(phrase));
    return this;
  }
}
