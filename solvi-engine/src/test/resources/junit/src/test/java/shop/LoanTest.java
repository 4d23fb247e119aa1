package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.time.LocalDate;
import org.assertj.core.api.AbstractAssert;
import org.junit.jupiter.api.Test;

class LoanTest {
  static class MoneyAssert extends AbstractAssert<MoneyAssert, Money> {
    MoneyAssert(Money money) {
      super(money, MoneyAssert.class);
    }

    void hasCents(int cents) {
      if (actual.cents() != cents) {
        failWithMessage("has %d cents", actual.cents());
      }
    }
  }

  @Test
  void hasItsOwnAssert() {
    new MoneyAssert(Till.price(100)).hasCents(104);
  }

  @Test
  void isOnTime() {
    LocalDate due = LocalDate.of(2026, 1, 31);
    assertFalse(new Loan(due).isLate(due.plusDays(0)));
  }

  @Test
  void cannotBeRewritten() {
    for (int i = 0; i < 1; assertEquals(30, Loan.daysLeft(0))) {
      i++;
    }
  }

  @Test
  void quotesAStackTrace() {
    assertEquals(0, Loan.daysLeft(1), "wrong\nStacktrace was: java.lang.Error\n\tat shop.Loan");
  }

  @Test
  void hashAa() {}

  @Test
  void hashBB() {}
}
