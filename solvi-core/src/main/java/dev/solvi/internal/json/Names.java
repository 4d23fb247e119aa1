package dev.solvi.internal.json;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Matches the names that people write against the names in the code. */
public final class Names {
  private Names() {}

  /** Returns what is left of a name when case, {@code _}, {@code -} and spaces are ignored. */
  public static String key(String name) {
    var key = new char[name.length()];
    int length = 0;
    for (int i = 0; i < key.length; i++) {
      if (counts(name, i)) {
        key[length++] = Character.toLowerCase(name.charAt(i));
      }
    }
    return new String(key, 0, length);
  }

  /** Whether two names have the same {@link #key}. Most differ at their first letter. */
  public static boolean haveSameKey(String one, String other) {
    for (int i = 0, j = 0; ; i++, j++) {
      while (i < one.length() && !counts(one, i)) {
        i++;
      }
      while (j < other.length() && !counts(other, j)) {
        j++;
      }
      if (i == one.length() || j == other.length()) {
        return i == one.length() && j == other.length();
      } else if (Character.toLowerCase(one.charAt(i)) != Character.toLowerCase(other.charAt(j))) {
        return false;
      }
    }
  }

  private static boolean counts(String name, int at) {
    char c = name.charAt(at);
    return c == '-'
        ? at == 0 || at == name.length() - 1 // a sign, as in "-1" and "AA-"
        : c != '_' && c != ' ';
  }

  /** Returns the candidate equal to the name, else the only one with its key, else null. */
  public static @Nullable String match(String name, Collection<String> candidates) {
    if (candidates.contains(name)) {
      return name;
    }
    List<String> alike = withSameKey(name, candidates);
    return alike.size() == 1 ? alike.get(0) : null;
  }

  /**
   * Returns the candidate that the name means.
   *
   * @throws IllegalArgumentException with the complaint, such as "is no question", if there is none
   */
  public static String require(String name, Collection<String> candidates, String complaint) {
    String match = match(name, candidates);
    if (match == null) {
      throw new IllegalArgumentException(
          "\"" + name + "\" " + complaint + advice(name, candidates));
    }
    return match;
  }

  /** Returns a constant as files and messages spell it. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Returns the candidates that differ from the name only in case and separators. */
  public static List<String> withSameKey(String name, Collection<String> candidates) {
    var alike = new ArrayList<String>(1);
    for (String candidate : candidates) {
      if (haveSameKey(name, candidate)) {
        alike.add(candidate);
      }
    }
    return alike;
  }

  /** Returns the candidate of which the name is most likely a misspelling, or null. */
  public static @Nullable String nearest(String name, Collection<String> candidates) {
    String key = key(name);
    int limit = key.length() < 5 ? 1 : 2;
    String nearest = null;
    for (String candidate : candidates) {
      String other = key(candidate);
      if (Math.abs(other.length() - key.length()) <= limit) {
        int distance = distance(key, other);
        if (distance <= limit && distance < Math.max(key.length(), 1)) {
          nearest = candidate;
          limit = distance - 1;
        }
      }
    }
    return nearest;
  }

  /** Returns the end of a message about an unknown name: the likely one, or else the choice. */
  public static String advice(String name, Collection<String> candidates) {
    String nearest = nearest(name, candidates);
    if (nearest != null) {
      return "; did you mean \"" + nearest + "\"?";
    }
    return candidates.isEmpty() ? "; there are none" : "; known: " + list(candidates);
  }

  /** Joins names for a message, counting those beyond the first dozen. */
  public static String list(Collection<String> names) {
    String shown = names.stream().limit(12).collect(joining(", "));
    return names.size() <= 12 ? shown : shown + " and " + (names.size() - 12) + " more";
  }

  /** Edit distance in which swapping two neighbours, the commonest typo, costs one. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
