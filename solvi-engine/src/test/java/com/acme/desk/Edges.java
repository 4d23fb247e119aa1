package com.acme.desk;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Decisions with one threshold each. The line that holds it ends with a mark. */
public final class Edges {
  public enum Tier {
    BASIC,
    SILVER,
    GOLD,
    PLATINUM
  }

  private static final BigDecimal LIMIT = new BigDecimal("10000.00");

  private static final List<Integer> SEATS = new ArrayList<>();

  private static final Set<String> SEEN = new HashSet<>();

  private Edges() {}

  public static boolean score(int score, String name, int term) {
    int fee = score >= 640 ? 1 : 2;
    if (score >= 680) { // edge
      return fee > 0;
    }
    return false;
  }

  public static boolean amount(BigDecimal amount, String name) {
    return amount.compareTo(LIMIT) > 0; // edge
  }

  public static boolean gross(BigDecimal net, String name) {
    BigDecimal gross = net.multiply(new BigDecimal("1.19")).setScale(2, RoundingMode.HALF_UP);
    return gross.compareTo(LIMIT) >= 0; // edge
  }

  public static boolean ratio(int debts, String name) {
    double share = debts / 52_000.0;
    return share <= 0.43; // edge
  }

  public static boolean date(LocalDate day, String name) {
    return day.isAfter(LocalDate.of(2026, 3, 31)); // edge
  }

  public static boolean adult(LocalDate born, String name) {
    int age = Period.between(born, LocalDate.of(2026, 6, 15)).getYears();
    return age >= 18; // edge
  }

  public static boolean tier(Tier tier, String name) {
    return tier == Tier.GOLD; // edge
  }

  public static boolean word(String text, int term) {
    return text.toLowerCase(Locale.ROOT).contains("refund"); // edge
  }

  public static boolean basket(List<String> items, int term) {
    return !items.contains("knife"); // edge
  }

  public static boolean both(int score, int income, String name) {
    boolean good = score >= 680;
    boolean rich = income > 50_000;
    return good && rich;
  }

  public static boolean secret(String code, int term) {
    return code.hashCode() == 112_495;
  }

  public static boolean first(int seat) {
    return SEATS.add(seat) && SEATS.get(0) == seat;
  }

  public static boolean vets(Map<String, Integer> limits, String name) {
    if (limits.values().stream().anyMatch(limit -> limit > 1000)) {
      throw new IllegalStateException(name + limits);
    }
    return true;
  }

  public static boolean rate(double rate, String name) {
    return rate * 1.1 <= 0.43; // edge
  }

  public static BigDecimal fee(BigDecimal amount) {
    return amount.multiply(new BigDecimal("0.025"));
  }

  public static String screen(String id, int amount) {
    return !SEEN.add(id) ? "duplicate" : amount > 500 ? "review" : "fine";
  }

  public static String never(int score, String name) {
    return score > 10 ? "high" : "low";
  }

  public static boolean perilous(int score) {
    while (score == 0) {
      Thread.onSpinWait();
    }
    if (score == 1) {
      Runtime.getRuntime().halt(0);
    }
    return score >= 680;
  }

  public static boolean parity(int score, String name) {
    int turn = 0;
    if (score % 2 == 0) {
      turn++;
    }
    if (score >= 680) { // edge
      return turn < 2;
    }
    return false;
  }

  public static boolean audited(int score) {
    int sum = 0;
    for (int i = 0; i < 30; i++) {
      sum += Audit.weight(i);
    }
    if (score >= 680) {
      return Audit.weight(sum) > 0;
    }
    return false;
  }

  static final class Audit {
    private Audit() {}

    static int weight(int value) {
      return value + 1;
    }
  }
}
