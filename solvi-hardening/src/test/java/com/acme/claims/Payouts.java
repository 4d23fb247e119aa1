package com.acme.claims;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The service whose calls the samples hold. */
public final class Payouts {
  /** What is insured. */
  public static class Policy {
    public String number = "";
    public int paid;
  }

  /** What is paid. The collaborator fills in the id. */
  public static class Payout {
    public Long id;
    public int amount;
  }

  /** The collaborator. */
  public interface Insurer {
    Policy find(String number);

    void validate(Policy policy, List<String> flaws);

    int excessOf(String number) throws IOException;

    CompletableFuture<Boolean> isSuspect(String number);

    Payout save(Payout payout);
  }

  private final Insurer insurer;

  public Payouts(Insurer insurer) {
    this.insurer = insurer;
  }

  public String settle(String number, int amount) {
    Policy policy = insurer.find(number);
    var flaws = new ArrayList<String>();
    insurer.validate(policy, flaws);
    var payout = new Payout();
    try {
      payout.amount = amount - insurer.excessOf(number);
    } catch (IOException e) {
      payout.amount = insurer.isSuspect(number).join() ? 0 : amount - flaws.size();
    }
    policy.paid += payout.amount;
    return "payout " + insurer.save(payout).id;
  }
}
