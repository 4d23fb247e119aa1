package com.acme.claims;

import dev.solvi.Catalog;
import dev.solvi.Check;
import dev.solvi.Claim;
import dev.solvi.Fact;
import dev.solvi.Model;
import dev.solvi.Rule;
import dev.solvi.Then;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.LocalDate;

/** The catalog whose decisions the samples hold. */
@Catalog(name = "claims")
public class Claims {
  public enum Outcome {
    PAY,
    INSPECT,
    REFUSE
  }

  @Fact(external = true)
  int earlierClaims(String policy) {
    return policy.length();
  }

  @Fact
  Claim<Boolean> suspicious(String story) {
    return Claim.of(story.contains("vanished"), 0.8).by(new Model("stories", "2026-11"));
  }

  @Check(hard = true, then = @Then(question = "outcome", answer = "refuse"))
  boolean inTime(LocalDate happened, Clock clock) {
    return happened.isAfter(LocalDate.now(clock).minusYears(1));
  }

  @Rule
  Outcome outcome(BigDecimal amount, int earlierClaims, boolean suspicious) {
    return suspicious || earlierClaims > 5 || amount.compareTo(new BigDecimal("500")) > 0
        ? Outcome.INSPECT
        : Outcome.PAY;
  }
}
