package com.acme.desk;

import dev.solvi.Catalog;
import dev.solvi.Claim;
import dev.solvi.DecisionSystem;
import dev.solvi.Fact;
import dev.solvi.Rule;

/** A catalog with an external fact, a store of its own, a part that can throw and a model. */
@Catalog
public class Screening {
  /** System properties, since they are the same for every copy of this class. */
  public static final String CALLED = "screening.called";

  public static DecisionSystem recorded() {
    return DecisionSystem.of(new Screening())
        .recordingTo(response -> System.setProperty(CALLED, "the store"));
  }

  @Fact(external = true)
  int bureauScore(String customer) {
    System.setProperty(CALLED, "the bureau");
    return 0;
  }

  @Fact
  int instalment(int amount, int months) {
    return amount / months;
  }

  @Fact
  Claim<Boolean> honest(int amount) {
    return Claim.of(true, amount == 4321 ? 1.5 : 0.9);
  }

  @Rule
  boolean approve(int bureauScore, int instalment, boolean honest) {
    return honest && instalment < 500 && bureauScore >= 700;
  }
}
