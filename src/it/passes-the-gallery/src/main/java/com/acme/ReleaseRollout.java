package com.acme;

import dev.solvi.Catalog;
import dev.solvi.Check;
import dev.solvi.Fact;
import dev.solvi.Rule;
import dev.solvi.Then;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Compares a canary release with the baseline: what to do with it, and whether to page. */
@Catalog
public class ReleaseRollout {
  public enum Action {
    PROMOTE,
    HOLD,
    ROLL_BACK
  }

  public record Slo(double availabilityPct, double p95Ms) {}

  @Fact
  double baselineErrorPct(Traffic baseline) {
    return round(100.0 * baseline.errors() / baseline.requests(), 3);
  }

  @Fact
  double canaryErrorPct(Traffic canary) {
    return round(100.0 * canary.errors() / canary.requests(), 3);
  }

  @Fact
  double errorIncreasePct(double canaryErrorPct, double baselineErrorPct) {
    return round((canaryErrorPct - baselineErrorPct) / Math.max(baselineErrorPct, 0.01) * 100, 1);
  }

  @Fact
  double errorZ(Traffic baseline, Traffic canary) {
    double n1 = baseline.requests();
    double n2 = canary.requests();
    double pooled = (baseline.errors() + canary.errors()) / (n1 + n2);
    double spread = Math.sqrt(pooled * (1 - pooled) * (1 / n1 + 1 / n2));
    return round(
        (canary.errors() / n2 - baseline.errors() / n1) / (spread == 0 ? 1e-9 : spread), 2);
  }

  @Fact
  double baselineP95Ms(Traffic baseline) {
    return round(baseline.p95(), 1);
  }

  @Fact
  double canaryP95Ms(Traffic canary) {
    return round(canary.p95(), 1);
  }

  @Fact
  double latencyIncreasePct(double canaryP95Ms, double baselineP95Ms) {
    return round((canaryP95Ms - baselineP95Ms) / baselineP95Ms * 100, 1);
  }

  @Fact
  double sloBurnRate(double canaryErrorPct, Slo slo) {
    return round(canaryErrorPct / (100 - slo.availabilityPct()), 2);
  }

  @Check(
      hard = true,
      then = {
        @Then(question = "decision", answer = "roll_back"),
        @Then(question = "pageOncall", answer = "yes")
      })
  boolean canaryErrorsUnderCeiling(double canaryErrorPct, double maxErrorPct) {
    return canaryErrorPct <= maxErrorPct;
  }

  @Check(hard = true, then = @Then(question = "decision", answer = "hold"))
  boolean enoughCanaryTraffic(Traffic canary, double minCanaryRequests) {
    return canary.requests() >= minCanaryRequests;
  }

  @Rule(requires = {"canaryErrorsUnderCeiling", "enoughCanaryTraffic"})
  Action decision(
      double errorIncreasePct,
      double errorZ,
      double canaryP95Ms,
      double latencyIncreasePct,
      double sloBurnRate,
      Slo slo) {
    if ((errorIncreasePct > 50 && errorZ > 3) || canaryP95Ms > slo.p95Ms() || sloBurnRate >= 10) {
      return Action.ROLL_BACK;
    }
    boolean worse = errorIncreasePct > 20 || latencyIncreasePct > 15 || sloBurnRate >= 1;
    return worse ? Action.HOLD : Action.PROMOTE;
  }

  @Rule(requires = "canaryErrorsUnderCeiling")
  boolean pageOncall(double sloBurnRate) {
    return sloBurnRate >= 3;
  }

  /** Throws for what a division by zero gives, which fails the step. */
  private static double round(double value, int decimals) {
    return new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN).doubleValue();
  }
}
