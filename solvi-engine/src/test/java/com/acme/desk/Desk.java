package com.acme.desk;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Locale;

/** One decision, as it should be and with four crashes planted in it. */
public final class Desk {
  public enum Channel {
    BRANCH,
    PHONE,
    WEB,
    BROKER,
    PARTNER
  }

  public record Application(
      BigDecimal amount,
      int term,
      int income,
      int debts,
      String purpose,
      Channel channel,
      LocalDate start) {}

  private Desk() {}

  public static String sound(Application application) {
    if (application.term() < 1 || application.amount().signum() <= 0) {
      throw new IllegalArgumentException("no loan");
    }
    if (application.purpose().toLowerCase(Locale.ROOT).contains("casino")) {
      return "decline";
    }
    return application.income() / 3 > application.debts() ? "approve" : "refer";
  }

  public static String planted(Application application) {
    String verdict = sound(application);
    if (application.term() == 437) {
      throw new IllegalStateException("term");
    }
    boolean boat = application.purpose().toLowerCase(Locale.ROOT).contains("houseboat");
    if (application.channel() == Channel.BROKER && boat) {
      throw new UnsupportedOperationException("keyword");
    }
    if (application.amount().compareTo(new BigDecimal("73412.57")) == 0) {
      throw new IndexOutOfBoundsException("amount");
    }
    return 1000 / (application.income() - application.debts()) > 500 ? "refer" : verdict;
  }
}
