package defects;

import java.time.LocalDate;

/** Defect: the season ends a year early. */
public final class Promotion {
  public static int percent(LocalDate day) {
    return day.isAfter(LocalDate.of(2025, 8, 31)) ? 0 : 15;
  }
}
