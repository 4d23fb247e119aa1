package shop;

import java.time.LocalDate;

public record Loan(LocalDate due) {
  public static int daysLeft(int used) {
    return 30 - used;
  }

  public boolean isLate(LocalDate paid) {
    return !paid.isBefore(due);
  }
}
