package dev.solvi.regions.internal.pairs;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Makes up conditions and values over the inputs that {@link Input} lists. */
final class Expressions {
  private final Random random;

  Expressions(Random random) {
    this.random = random;
  }

  Snippet condition() {
    return movable(
        "boolean",
        switch (random.nextInt(8)) {
          case 0 ->
              new Snippet("($0 && $1)", test(), test())
                  .sameAs("!(!$0 || !$1)", "($0 ? $1 : false)")
                  .unlike("($0 || $1)")
                  .unlike("($1 && $0)");
          case 1 ->
              new Snippet("($0 || $1)", test(), test())
                  .sameAs("!(!$0 && !$1)", "($0 ? true : $1)")
                  .unlike("($0 && $1)")
                  .unlike("($0 | $1)");
          default -> test();
        });
  }

  private Snippet test() {
    return switch (random.nextInt(7)) {
      case 0 -> ofNumbers();
      case 1 -> ofDecimals();
      case 2 -> ofText();
      case 3 -> ofDates();
      case 4 -> ofNullables();
      case 5 -> ofLists();
      default -> ofTheBureau();
    };
  }

  private Snippet ofNumbers() {
    int k = pick(18, 100, 680, 5000, 1_000_000);
    if (random.nextInt(4) == 0) {
      return new Snippet("(ratio > 0.45)")
          .sameAs("(0.45 < ratio)")
          .unlike("!(ratio <= 0.45)", "ratio", Double.NaN)
          .unlike("(ratio >= 0.45)", "ratio", 0.45);
    }
    return new Snippet("(amount > " + k + ")")
        .sameAs(
            "(amount >= " + (k + 1) + ")",
            "!(amount <= " + k + ")",
            "(Integer.compare(amount, " + k + ") > 0)")
        .unlike("(amount >= " + k + ")", "amount", k)
        .unlike("(amount - " + k + " > 0)", "amount", Integer.MIN_VALUE);
  }

  private Snippet ofDecimals() {
    String digits = pick("0.431", "25", "99.99", "1000");
    var value = new BigDecimal(digits);
    String k = "new BigDecimal(\"" + digits + "\")";
    if (random.nextInt(3) == 0) {
      return new Snippet("(price.signum() == 0)")
          .sameAs("(price.compareTo(BigDecimal.ZERO) == 0)")
          .unlike("(price.equals(BigDecimal.ZERO))", "price", new BigDecimal("0.00"))
          .unlike("(price.intValue() == 0)", "price", new BigDecimal("0.5"));
    }
    return new Snippet("(price.compareTo(" + k + ") > 0)")
        .sameAs("(" + k + ".compareTo(price) < 0)", "(price.subtract(" + k + ").signum() > 0)")
        .unlike("(price.compareTo(" + k + ") >= 0)", "price", value)
        .unlike(
            "(price.compareTo(new BigDecimal(\"" + value.add(value.ulp()) + "\")) >= 0)",
            "price",
            value.add(new BigDecimal("0.000001")));
  }

  private Snippet ofText() {
    int most = pick(2, 35, 2000);
    return switch (random.nextInt(4)) {
      case 0 ->
          new Snippet("\"DE\".equals(code)")
              .sameAs("Objects.equals(code, \"DE\")", "(code != null && code.equals(\"DE\"))")
              .unlike("code.equals(\"DE\")", "code", null)
              .unlike("\"DE\".equalsIgnoreCase(code)", "code", "de");
      case 1 ->
          new Snippet("code.startsWith(\"VIP\")")
              .sameAs("(code.indexOf(\"VIP\") == 0)")
              .unlike("code.contains(\"VIP\")", "code", "a VIP")
              .unlike("code.trim().startsWith(\"VIP\")", "code", " VIP");
      case 2 ->
          new Snippet("code.isEmpty()")
              .sameAs("(code.length() == 0)", "code.equals(\"\")")
              .unlike("code.isBlank()", "code", " ")
              .unlike("\"\".equals(code)", "code", null);
      default ->
          new Snippet("(code.length() <= " + most + ")")
              .sameAs("(code.length() < " + (most + 1) + ")")
              .unlike("(code.length() <= " + 2 * most + ")", "code", "x".repeat(most + 1));
    };
  }

  private Snippet ofDates() {
    int year = pick(1850, 2020, 2026, 2200);
    String day = "LocalDate.of(" + year + ", 3, 1)";
    return switch (random.nextInt(3)) {
      case 0 ->
          new Snippet("start.isBefore(" + day + ")")
              .sameAs(day + ".isAfter(start)", "(start.compareTo(" + day + ") < 0)")
              .unlike("!start.isAfter(" + day + ")", "start", LocalDate.of(year, 3, 1));
      case 1 ->
          new Snippet("(start.getYear() > " + year + ")")
              .sameAs("start.isAfter(LocalDate.of(" + year + ", 12, 31))")
              .unlike(
                  "(start.getYear() > " + year + " && start.getYear() < 9999)",
                  "start",
                  LocalDate.of(9999, 12, 31));
      default ->
          new Snippet("start.plusDays(28).isAfter(" + day + ")")
              .sameAs("start.plusWeeks(4).isAfter(" + day + ")")
              .unlike("start.plusMonths(1).isAfter(" + day + ")", "start", LocalDate.of(year, 2, 2))
              .unlike("start.isAfter(" + day + ".minusDays(28))", "start", LocalDate.MAX);
    };
  }

  private Snippet ofNullables() {
    return random.nextBoolean()
        ? new Snippet("(tier == Tier.GOLD)")
            .sameAs("Tier.GOLD.equals(tier)", "Objects.equals(tier, Tier.GOLD)")
            .unlike("tier.equals(Tier.GOLD)", "tier", null)
            .unlike("(tier != Tier.BASIC)", "tier", "SILVER")
        : new Snippet("(age != null && age >= 18)")
            .sameAs(
                "Optional.ofNullable(age).map(it -> it >= 18).orElse(false)",
                "(Objects.requireNonNullElse(age, 0) > 17)")
            .unlike("(age >= 18)", "age", null)
            .unlike("(age != null && age > 18)", "age", 18);
  }

  private Snippet ofLists() {
    int k = pick(2, 4, 10);
    return switch (random.nextInt(3)) {
      case 0 ->
          new Snippet("debts.isEmpty()")
              .sameAs("(debts.size() == 0)", "(debts.size() < 1)")
              .unlike("(debts.size() % 8 == 0)", "debts", Collections.nCopies(8, 1));
      case 1 ->
          new Snippet("(debts.size() > " + k + ")")
              .sameAs("(debts.size() >= " + (k + 1) + ")")
              .unlike("(debts.size() >= " + k + ")", "debts", Collections.nCopies(k, 1));
      default ->
          new Snippet("debts.stream().anyMatch(debt -> $0)", ofADebt())
              .sameAs("!debts.stream().noneMatch(debt -> $0)")
              .unlike("debts.stream().allMatch(debt -> $0)", "debts", List.of())
              .unlike(
                  "debts.stream().limit(4).anyMatch(debt -> $0)",
                  "debts",
                  List.of(0, 0, 0, 0, 9999));
    };
  }

  private Snippet ofTheBureau() {
    int k = pick(640, 720);
    return new Snippet("(bureau.score(code) < " + k + ")")
        .sameAs("(" + k + " > bureau.score(code))", "(bureau.score(code) <= " + (k - 1) + ")")
        .unlike("(bureau.score(code) <= " + k + ")", Input.SCORE, k)
        .unlike("(bureau.score(\"\") < " + k + ")");
  }

  /** Returns a condition on the element {@code debt}. */
  Snippet ofADebt() {
    int k = pick(0, 50, 900);
    return new Snippet("(debt > " + k + ")")
        .sameAs("(debt >= " + (k + 1) + ")", "(" + k + " < debt)")
        .unlike("(debt >= " + k + ")", "debts", List.of(k, k));
  }

  Snippet wholeNumber() {
    int k = pick(2, 4, 10);
    return movable(
        "int",
        switch (random.nextInt(5)) {
          case 0 ->
              new Snippet("Math.min(amount, 500)")
                  .sameAs("(amount < 500 ? amount : 500)")
                  .unlike("Math.min(amount, 501)", "amount", 501);
          case 1 ->
              new Snippet("(amount * 2)")
                  .sameAs("(amount + amount)", "(2 * amount)")
                  .unlike("Math.multiplyExact(amount, 2)", "amount", Integer.MAX_VALUE);
          case 2 ->
              new Snippet("(debts.size() / " + k + " * 10)")
                  .sameAs("(10 * (debts.size() / " + k + "))")
                  .unlike("(debts.size() / " + k + " * 99)", "debts", Collections.nCopies(k, 1));
          case 3 ->
              new Snippet("($0 ? " + k + " : 1)", test())
                  .sameAs("(!$0 ? 1 : " + k + ")")
                  .unlike("($0 ? 1 : " + k + ")");
          default ->
              new Snippet("(amount / " + k + ")")
                  .sameAs("((amount - amount % " + k + ") / " + k + ")")
                  .unlike("Math.floorDiv(amount, " + k + ")", "amount", -1);
        });
  }

  Snippet decimal() {
    String rate = "new BigDecimal(\"" + pick("0.19", "1.035", "3") + "\")";
    return movable(
        "BigDecimal",
        switch (random.nextInt(3)) {
          case 0 ->
              new Snippet("price.setScale(2, RoundingMode.HALF_UP)")
                  .sameAs("price.divide(BigDecimal.ONE, 2, RoundingMode.HALF_UP)")
                  .unlike("price.setScale(2, RoundingMode.DOWN)", "price", new BigDecimal("0.005"))
                  .unlike(
                      "price.setScale(3, RoundingMode.HALF_UP).setScale(2, RoundingMode.HALF_UP)",
                      "price",
                      new BigDecimal("0.0045"));
          case 1 ->
              new Snippet("price.multiply(" + rate + ").setScale(2, RoundingMode.HALF_EVEN)")
                  .sameAs(rate + ".multiply(price).setScale(2, RoundingMode.HALF_EVEN)")
                  .unlike(
                      "price.setScale(4, RoundingMode.DOWN).multiply("
                          + rate
                          + ").setScale(2, RoundingMode.HALF_EVEN)");
          default ->
              new Snippet("price.max(BigDecimal.TEN)")
                  .sameAs("(price.compareTo(BigDecimal.TEN) < 0 ? BigDecimal.TEN : price)")
                  .unlike("price.abs().max(BigDecimal.TEN)", "price", new BigDecimal("-11"));
        });
  }

  private Snippet movable(String type, Snippet expression) {
    expression.type = type;
    expression.isInHelper = random.nextInt(4) == 0;
    return expression;
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }
}
