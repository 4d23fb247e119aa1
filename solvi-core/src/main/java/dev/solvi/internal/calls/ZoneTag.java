package dev.solvi.internal.calls;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** The tag by which a decision tells a build its JVM's zone, where that is not its clock's. */
public final class ZoneTag {
  private static final String PREFIX = "jvmZone:";

  private ZoneTag() {}

  /** Returns {@code jvmZone:Europe/Oslo}; no tag if the clock has the default zone. */
  public static String[] of(Clock clock) {
    ZoneId own = ZoneId.systemDefault();
    return own.equals(clock.getZone()) ? new String[0] : new String[] {PREFIX + own.getId()};
  }

  /** Returns null also for a zone that this JDK does not know. */
  public static @Nullable ZoneId zoneIn(Collection<String> tags) {
    for (String tag : tags) {
      if (tag.startsWith(PREFIX)) {
        try {
          return ZoneId.of(tag.substring(PREFIX.length()));
        } catch (DateTimeException ignored) {
          // The clock's zone is the best that is left.
        }
      }
    }
    return null;
  }
}
