package dev.solvi.launcher;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One entry of a class path, with the coordinates that it came from. */
public record Library(String group, String artifact, String version, Path file) {
  private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");
  private static final Pattern NUMBERS = Pattern.compile("(\\d+)\\.(\\d+)(\\.\\d+)?");

  /** Returns {@code group:artifact}. */
  public String key() {
    return group + ":" + artifact;
  }

  /** Returns "2.13" for 2.13.4.2. */
  String line() {
    Matcher numbers = NUMBERS.matcher(version);
    return numbers.lookingAt() ? numbers.group(1) + "." + numbers.group(2) : version;
  }

  /** Returns "2.13.4" for 2.13.4.2, a fix that only one of a family's artifacts may have had. */
  String release() {
    Matcher numbers = NUMBERS.matcher(version);
    return numbers.lookingAt() && !version.contains("-rc") ? numbers.group() : version;
  }

  boolean isOlderThan(String otherLine) {
    return Arrays.compare(numbersIn(line()), numbersIn(otherLine)) < 0;
  }

  private static long[] numbersIn(String version) {
    return DIGITS
        .matcher(version)
        .results()
        .mapToLong(digits -> Long.parseLong(digits.group()))
        .toArray();
  }
}
