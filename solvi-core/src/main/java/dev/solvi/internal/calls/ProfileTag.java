package dev.solvi.internal.calls;

import java.util.Collection;
import java.util.List;

/** The tag by which a decision tells a build the framework's profiles that it was made under. */
public final class ProfileTag {
  private static final String PREFIX = "profiles:";

  private ProfileTag() {}

  /** Returns {@code profiles:prod+eu}; no tag if no profile is active. */
  public static String[] of(String... active) {
    return active.length == 0 ? active : new String[] {PREFIX + String.join("+", active)};
  }

  public static List<String> profilesIn(Collection<String> tags) {
    for (String tag : tags) {
      if (tag.startsWith(PREFIX)) {
        return List.of(tag.substring(PREFIX.length()).split("\\+", -1));
      }
    }
    return List.of();
  }
}
