package dev.solvi.engine.internal.source;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a decision stands in its baseline.
 *
 * @param number as {@link Baseline.Item} has it, which gives the order
 * @param file null if the baseline has no other
 * @param unit what that file is numbered in
 */
public record DecisionPlace(long number, @Nullable String file, String unit, long numberInFile) {
  private static final Pattern MASKED =
      Pattern.compile(".* \\(file (\\d{1,9})\\)(/.*|):(\\d{1,18})");

  /** Returns such as "line 107 of app.log". */
  public String text() {
    return unit + " " + numberInFile + (file == null ? "" : " of " + file);
  }

  /** Whether it has an address, which may be from a report that hid more of the file's name. */
  public boolean isAt(String address) {
    Matcher masked = MASKED.matcher(address);
    if (file == null || !masked.matches()) {
      return address().equals(address);
    }
    return Long.parseLong(masked.group(1)) == number / JoinedBaseline.NUMBERS_PER_FILE + 1
        && file.endsWith(masked.group(2))
        && Long.parseLong(masked.group(3)) == numberInFile;
  }

  /** Returns what a user names it by: {@code 107}, or among several files {@code app.log:107}. */
  public String address() {
    return (file == null ? "" : file + ":") + numberInFile;
  }
}
