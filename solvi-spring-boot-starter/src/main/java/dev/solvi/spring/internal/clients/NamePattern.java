package dev.solvi.spring.internal.clients;

import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.util.ConcurrentLruCache;

/**
 * A kind of name for a header, a parameter or a field, matched in lower case and without dashes and
 * underscores. The same few names come with every exchange, so the verdicts are kept.
 */
final class NamePattern {
  private static final int REMEMBERED = 1024;
  private static final int LONGEST_REMEMBERED = 100;

  private final Pattern pattern;
  private final ConcurrentLruCache<String, Boolean> verdicts =
      new ConcurrentLruCache<>(REMEMBERED, this::match);

  NamePattern(String regex) {
    this.pattern = Pattern.compile(regex);
  }

  boolean matches(String name) {
    return name.length() > LONGEST_REMEMBERED ? match(name) : verdicts.get(name);
  }

  private boolean match(String name) {
    return pattern
        .matcher(name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", ""))
        .matches();
  }
}
