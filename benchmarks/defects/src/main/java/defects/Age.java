package defects;

import java.time.LocalDate;

/** Defect: the birthday itself does not count. */
public final class Age {
  public static boolean isAdult(LocalDate born, LocalDate today) {
    return born.plusYears(18).isBefore(today);
  }
}
