package dev.solvi.engine.internal.edits;

/** What a hybrid's edited methods call as they start. It is public only for them. */
public final class EditProbe {
  private EditProbe() {}

  public static void reach(Class<?> caller, int edit) {
    if (caller.getClassLoader() instanceof HybridClassLoader hybrid) {
      hybrid.reach(edit);
    }
  }
}
