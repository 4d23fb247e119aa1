package dev.solvi;

import static java.time.temporal.ChronoUnit.DAYS;

import java.time.LocalDate;
import java.util.Map;

/** The catalog that the tests share. */
@Catalog
class Leave {
  enum Verdict {
    APPROVE,
    NEEDS_MANAGER,
    REJECT
  }

  static Map<String, Object> state(String end, int balance) {
    return Map.of("start", "2026-10-19", "end", end, "today", "2026-10-12", "balance", balance);
  }

  @Fact
  long days(LocalDate start, LocalDate end) {
    return DAYS.between(start, end) + 1;
  }

  @Check(hard = true, then = @Then(question = "approve", answer = "reject"))
  boolean enoughBalance(int balance, long days) {
    return balance >= days;
  }

  @Check
  static boolean enoughNotice(LocalDate today, LocalDate start, long days) {
    return days < 5 || DAYS.between(today, start) >= 14;
  }

  @Rule
  Verdict approve(boolean enoughNotice) {
    return enoughNotice ? Verdict.APPROVE : Verdict.NEEDS_MANAGER;
  }
}
