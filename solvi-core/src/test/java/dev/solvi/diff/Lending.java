package dev.solvi.diff;

import dev.solvi.Catalog;
import dev.solvi.Check;
import dev.solvi.Fact;
import dev.solvi.Rule;
import dev.solvi.Then;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The catalog that the tests share, and later versions of it. */
@Catalog(name = "lending")
class Lending {
  enum Outcome {
    APPROVE,
    REFER,
    DECLINE
  }

  final AtomicInteger bureauCalls = new AtomicInteger();

  static Map<String, Object> state(int age, int amount) {
    return Map.of("age", age, "amount", amount, "name", "Ann Secret");
  }

  @Check(hard = true, then = @Then(question = "outcome", answer = "decline"))
  boolean adult(int age) {
    return age >= 18;
  }

  @Fact(external = true)
  int score(int age) {
    bureauCalls.incrementAndGet();
    return 700;
  }

  @Rule
  Outcome outcome(int score, int amount) {
    return score >= 650 && amount <= 100 ? Outcome.APPROVE : Outcome.REFER;
  }

  @Rule
  int fee(int amount) {
    return amount / 10;
  }

  @Rule
  String letter(String name, Clock clock) {
    return name + ", " + LocalDate.now(clock);
  }

  @Catalog(name = "lending")
  static class Stricter extends Lending {
    @Rule
    @Override
    Outcome outcome(int score, int amount) {
      return score >= 650 && amount <= 40 ? Outcome.APPROVE : Outcome.REFER;
    }
  }

  @Catalog(name = "lending")
  static class Dearer extends Stricter {
    @Rule
    @Override
    int fee(int amount) {
      return amount / 5;
    }

    @Rule
    @Override
    String letter(String name, Clock clock) {
      return "Dear " + name;
    }
  }

  /** It needs a score for minors, for whom none was fetched. */
  @Catalog(name = "lending")
  static class Younger extends Lending {
    @Check(hard = true, then = @Then(question = "outcome", answer = "decline"))
    @Override
    boolean adult(int age) {
      return age >= 16;
    }
  }
}
