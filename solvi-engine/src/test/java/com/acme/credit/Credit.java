package com.acme.credit;

import dev.solvi.Catalog;
import dev.solvi.Check;
import dev.solvi.DecisionSystem;
import dev.solvi.Fact;
import dev.solvi.Rule;
import dev.solvi.Then;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** The only catalog in its package. */
@Catalog
public class Credit {
  public enum Outcome {
    APPROVE,
    NEEDS_REVIEW,
    REJECT
  }

  static DecisionSystem frozen() {
    return DecisionSystem.of(new Credit())
        .withClock(Clock.fixed(Instant.parse("2020-06-01T00:00:00Z"), ZoneOffset.UTC));
  }

  @Fact(external = true)
  int score() {
    throw new AssertionError("a case must never call the bureau");
  }

  @Fact
  int ratio(int debt, int income) {
    return 100 * debt / income;
  }

  @Check(hard = true, then = @Then(question = "outcome", answer = "reject"))
  boolean adult(int age) {
    return age >= 18;
  }

  @Rule
  Outcome outcome(int ratio) {
    return ratio < 40 ? Outcome.APPROVE : Outcome.NEEDS_REVIEW;
  }

  @Rule
  boolean prime(int score) {
    return score > 700;
  }

  @Rule
  int year(Clock clock, boolean dated) {
    return dated ? LocalDate.now(clock).getYear() : 0;
  }

  @Rule(options = {"for", "abstain"})
  String vote(String ballot) {
    return ballot;
  }
}
