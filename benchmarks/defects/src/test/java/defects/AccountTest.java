package defects;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccountTest {
  private Account account;

  @BeforeEach
  void open() {
    account = new Account(50);
  }

  // can pass; inputs: 50, 80
  @Test
  void refusesAnOverdraft() {
    var refusal = assertThrows(IllegalStateException.class, () -> account.withdraw(80));
    assertEquals("overdrawn", refusal.getMessage());
  }
}
