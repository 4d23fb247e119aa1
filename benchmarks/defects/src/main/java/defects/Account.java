package defects;

/** Defect: an overdraft of up to 1000 is let through. */
public final class Account {
  private int balance;

  public Account(int balance) {
    this.balance = balance;
  }

  public void withdraw(int amount) {
    if (amount > balance + 1000) {
      throw new IllegalStateException("overdrawn");
    }
    balance -= amount;
  }
}
