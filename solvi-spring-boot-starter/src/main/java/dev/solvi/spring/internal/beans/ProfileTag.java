package dev.solvi.spring.internal.beans;

import java.util.Collection;
import java.util.List;
import org.springframework.core.env.Environment;

/** The tag by which a decision tells a build the profiles that it was made under. */
public final class ProfileTag {
  private static final String PREFIX = "profiles:";

  private ProfileTag() {}

  /** Returns {@code profiles:prod+eu}; no tag if no profile is active. */
  public static String[] of(Environment environment) {
    String[] active = environment.getActiveProfiles();
    return active.length == 0 ? active : new String[] {PREFIX + String.join("+", active)};
  }

  public static List<String> profilesIn(Collection<String> tags) {
    return tags.stream()
        .filter(tag -> tag.startsWith(PREFIX))
        .findFirst()
        .map(tag -> List.of(tag.substring(PREFIX.length()).split("\\+", -1)))
        .orElse(List.of());
  }
}
