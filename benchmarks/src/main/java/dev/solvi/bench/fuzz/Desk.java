package dev.solvi.bench.fuzz;

import java.math.BigDecimal;
import java.util.Locale;

/** The decision that both sides fuzz: as it should be, and with four crashes planted in it. */
public final class Desk {
  /** How the application came in. */
  public enum Channel {
    BRANCH,
    PHONE,
    WEB,
    BROKER,
    PARTNER
  }

  private static final BigDecimal LARGE = new BigDecimal("50000.00");

  private Desk() {}

  public static String sound(
      BigDecimal amount, int term, int income, int debts, String purpose, Channel channel) {
    Stopwatch.tick();
    if (term < 1 || amount.signum() <= 0 || purpose.toLowerCase(Locale.ROOT).contains("casino")) {
      return "decline";
    }
    if (amount.compareTo(LARGE) > 0 && channel != Channel.BRANCH) {
      return "refer";
    }
    return income / 3 > debts ? "approve" : "refer";
  }

  public static String planted(
      BigDecimal amount, int term, int income, int debts, String purpose, Channel channel) {
    String verdict = sound(amount, term, income, debts, purpose, channel);
    if (term == 437) {
      throw Stopwatch.crash("an int");
    }
    if (channel == Channel.BROKER && purpose.toLowerCase(Locale.ROOT).contains("houseboat")) {
      throw Stopwatch.crash("a keyword and a constant");
    }
    if (amount.compareTo(new BigDecimal("73412.57")) == 0) {
      throw Stopwatch.crash("a BigDecimal");
    }
    try {
      return 1000 / (income - debts) > 500 ? "refer" : verdict;
    } catch (ArithmeticException e) {
      throw Stopwatch.crash("a difference");
    }
  }
}
