package dev.solvi.engine.internal.explain.source;

import org.jspecify.annotations.Nullable;

/** What a rewritten test calls, on any thread. Public for that code alone. */
@SuppressWarnings("unchecked") // a stage answers with a value of the class that it was given
public final class Lookup {
  /** Decides the inputs of one run, and hears of its assertions. */
  public interface Stage {
    Object valueOf(int id, Object written);

    void reached(int check);
  }

  private static volatile @Nullable Stage stage;

  private Lookup() {}

  /** Sets the stage for a run, or with null, ends it. */
  public static void set(@Nullable Stage next) {
    stage = next;
  }

  public static <T extends @Nullable Object> T of(int id, T written) {
    Stage now = stage;
    return now == null || written == null ? written : (T) now.valueOf(id, written);
  }

  public static boolean of(int id, boolean written) {
    return of(id, Boolean.valueOf(written));
  }

  public static char of(int id, char written) {
    return of(id, Character.valueOf(written));
  }

  public static byte of(int id, byte written) {
    return of(id, Byte.valueOf(written));
  }

  public static short of(int id, short written) {
    return of(id, Short.valueOf(written));
  }

  public static int of(int id, int written) {
    return of(id, Integer.valueOf(written));
  }

  public static long of(int id, long written) {
    return of(id, Long.valueOf(written));
  }

  public static float of(int id, float written) {
    return of(id, Float.valueOf(written));
  }

  public static double of(int id, double written) {
    return of(id, Double.valueOf(written));
  }

  public static void reached(int check) {
    Stage now = stage;
    if (now != null) {
      now.reached(check);
    }
  }

  public static <T extends @Nullable Object> T reached(int check, T result) {
    reached(check);
    return result;
  }
}
