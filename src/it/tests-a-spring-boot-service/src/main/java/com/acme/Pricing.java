package com.acme;

import dev.solvi.store.Recorder;
import java.math.BigDecimal;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;

@Service
public class Pricing {
  public enum Outcome {
    APPROVE,
    DECLINE
  }

  public record Loan(int creditScore, BigDecimal amount) {}

  public record Offer(Outcome outcome, BigDecimal monthlyRate, boolean secured) {}

  private final Recorder recorder;
  private final int minimumScore;

  Pricing(Recorder recorder, @Value("${loans.minimum-score}") int minimumScore) {
    this.recorder = recorder;
    this.minimumScore = minimumScore;
  }

  public Offer offer(Loan loan) {
    return recorder.record("com.acme.Pricing#offer", loan, () -> decide(loan));
  }

  private Offer decide(Loan loan) {
    boolean large = loan.amount().compareTo(new BigDecimal("10000")) > 0;
    return loan.creditScore() >= minimumScore
        ? new Offer(Outcome.APPROVE, new BigDecimal("1.25"), large)
        : new Offer(Outcome.DECLINE, null, false);
  }
}
