package com.acme.shop;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Code as a team might already have it. */
public class Shop {
  public enum Route {
    FAST_LANE,
    MANUAL_REVIEW
  }

  public record Loan(int arrears, BigDecimal amount, Optional<String> promo) {
    public Loan {
      if (arrears < 0) {
        throw new IllegalArgumentException("negative arrears");
      }
    }
  }

  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Ruling(
      Route route,
      boolean pageOncall,
      BigDecimal fee,
      Set<String> flags,
      List<String> steps,
      String comment) {}

  public static Ruling rule(Loan loan) {
    Route route = loan.arrears() > 0 ? Route.MANUAL_REVIEW : Route.FAST_LANE;
    return new Ruling(
        route, loan.promo().isPresent(), loan.amount(), Set.of("B", "A"), List.of("B", "A"), null);
  }

  public static Optional<Ruling> ruleIfAny(Loan loan) {
    return loan.arrears() == 0 ? Optional.empty() : Optional.of(rule(loan));
  }

  int total(int unitPrice, List<Integer> quantities, Optional<Integer> rebate) {
    return unitPrice * quantities.stream().mapToInt(Integer::intValue).sum() - rebate.orElse(0);
  }

  public static long echo(long id) {
    return id;
  }

  public static String say(String text) {
    return text;
  }

  public static double third(double x) {
    return x / 3;
  }

  public static int divide(int a, int b) {
    return a / b;
  }

  public static int descend(int depth) {
    return depth == 0 ? 0 : 1 + descend(depth + 1);
  }

  public static String promo(Map<String, Object> order) {
    return order.containsKey("promo") ? "[" + order.get("promo") + "]" : "absent";
  }

  public static CompletableFuture<Integer> later(int n) {
    return CompletableFuture.supplyAsync(() -> 100 / n);
  }

  public static LocalDate today(Clock clock) {
    return LocalDate.now(clock);
  }

  public static String ship(int kilos) {
    return "int " + kilos;
  }

  public static String ship(int kilos, String country) {
    return "abroad " + kilos + country;
  }

  public static String ship(long kilos) {
    return "long " + kilos;
  }
}
