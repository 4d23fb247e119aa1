package dev.solvi.regions.internal.machine;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a run uses one field of several objects in its input. A run takes them to be
 * distinct, but a caller may pass one account as both payer and payee, and then that order matters.
 */
public final class SharedFieldUses {
  /**
   * A read or a write.
   *
   * @param place the holder's id in the input
   * @param written null for a read
   */
  public record Use(String place, String name, @Nullable ConcolicValue written) {}

  /** For each field, its uses from the first write on. */
  private final Map<Field, List<Use>> uses = new LinkedHashMap<>();

  void note(Field field, Use use) {
    if (use.written() != null) {
      uses.computeIfAbsent(field, unused -> new ArrayList<>()).add(use);
    } else if (uses.containsKey(field) && !isKnown(uses.get(field), use.place())) {
      uses.get(field).add(use);
    }
  }

  /** Whether the run has used the field at that place since the last write to another. */
  private static boolean isKnown(List<Use> uses, String place) {
    for (int i = uses.size() - 1; i >= 0; i--) {
      if (uses.get(i).place().equals(place)) {
        return true;
      } else if (uses.get(i).written() != null) {
        return false;
      }
    }
    return false;
  }

  /** Returns the uses of each field that was written in one object and then used in another. */
  public Map<Field, List<Use>> acrossObjects() {
    var shared = new LinkedHashMap<>(uses);
    shared.values().removeIf(all -> all.stream().map(Use::place).distinct().count() < 2);
    return shared;
  }
}
