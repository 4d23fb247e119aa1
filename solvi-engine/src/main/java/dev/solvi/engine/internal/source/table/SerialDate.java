package dev.solvi.engine.internal.source.table;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A spreadsheet's way to count time: days, and parts of one, since the start of 1900 or 1904. */
public final class SerialDate {
  /** The first day of 2000. As days since 1970, which others count, it would lie in 2070. */
  private static final int UNMISTAKABLE = 36_526;

  private static final double AFTER_9999 = 2_958_466;
  private static final long MILLIS_A_DAY = 86_400_000;
  private static final Pattern WRITTEN = Pattern.compile("[1-9]\\d{4}([.,]\\d{1,15})?");

  private SerialDate() {}

  /** Returns the time to the millisecond, or null if no calendar has it. */
  public static @Nullable LocalDateTime toTime(double days, boolean from1904) {
    // The count from 1900 has a 29 February in that year, which never was.
    if (!(days >= (from1904 ? 0 : 1) && days < AFTER_9999) || (!from1904 && (int) days == 60)) {
      return null;
    }
    LocalDate start =
        from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < 60 ? 31 : 30);
    return start.atStartOfDay().plus(toDuration(days));
  }

  public static Duration toDuration(double days) {
    return Duration.ofMillis(Math.round(days * MILLIS_A_DAY));
  }

  /** Returns the number that a text spells, if it may be such a count of a recent day. */
  static @Nullable Double written(String text) {
    return WRITTEN.matcher(text).matches() ? Double.valueOf(text.replace(',', '.')) : null;
  }

  /** Whether the count cannot well be one of days since 1970. */
  static boolean isUnmistakable(double days) {
    return days >= UNMISTAKABLE || days != Math.rint(days);
  }
}
