package defects;

import java.util.ArrayList;
import java.util.List;

/** Defect: only neighbours are compared. */
public final class Unique {
  public static List<String> of(List<String> words) {
    List<String> kept = new ArrayList<>();
    for (String word : words) {
      if (kept.isEmpty() || !kept.get(kept.size() - 1).equals(word)) {
        kept.add(word);
      }
    }
    return kept;
  }
}
