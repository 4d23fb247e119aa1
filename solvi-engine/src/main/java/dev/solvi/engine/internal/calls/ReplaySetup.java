package dev.solvi.engine.internal.calls;

import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.calls.CallEffect;
import java.lang.reflect.Field;
import java.util.List;

/**
 * What all the decisions of one subject are answered by.
 *
 * @param loader has the classes of the subject's build
 */
public record ReplaySetup(
    Collaborators collaborators,
    ModuleBoundary boundary,
    Binder binder,
    Binder.FieldSource values,
    CodeReads code,
    ClassLoader loader) {

  /** What the subject's code may read of the values that it gets. It errs towards "yes". */
  public interface CodeReads {
    boolean mayRead(Field field);

    /** Whether it may read a map's key, as such or as a field that the map is bound to. */
    boolean mayReadKey(String key);
  }

  /**
   * Returns a call's effect: what the user says of it or its collaborator, or else the inferred.
   */
  public CallEffect effectOf(String call, CallEffect inferred) {
    if (boundary.reads().isEmpty() && boundary.writes().isEmpty()) {
      return inferred;
    }
    for (String name : List.of(call, call.substring(0, Math.max(0, call.lastIndexOf('.'))))) {
      if (boundary.writes().contains(name)) {
        return CallEffect.WRITE;
      } else if (boundary.reads().contains(name)) {
        return CallEffect.READ;
      }
    }
    return inferred;
  }
}
