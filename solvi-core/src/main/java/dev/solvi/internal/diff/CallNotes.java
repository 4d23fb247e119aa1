package dev.solvi.internal.diff;

import dev.solvi.Response;
import java.util.List;

/**
 * The notes by which a method's stored decision tells how much of the call it holds. A decision
 * without them may lack classes, fields without a getter, an exception's properties and changes to
 * the arguments.
 */
public final class CallNotes {
  /** The note that has how long a live decision took, in whole milliseconds, rounded up. */
  public static final String TOOK_MILLIS = "solvi.tookMillis";

  private static final String RECORDED_BY = "solvi.recordedBy";
  private static final String RECORDER = "recorder";
  private static final String UNTYPED = "solvi.untyped";
  private static final String OMITTED = "solvi.omitted";

  private CallNotes() {}

  /**
   * Notes that a decision was taken from the application's own objects.
   *
   * @param typed whether the method's declared types were known
   */
  public static Response live(Response decision, boolean typed) {
    Response noted = decision.noted(RECORDED_BY, RECORDER);
    return typed ? noted : noted.noted(UNTYPED, true);
  }

  /** Notes that a build made a decision, from a state that lacked the inputs at these paths. */
  public static Response inABuild(Response decision, List<String> omitted) {
    Response noted = decision.noted(RECORDED_BY, "build");
    return omitted.isEmpty() ? noted : noted.noted(OMITTED, omitted);
  }

  /** Whether a decision has all that came of its call. */
  public static boolean isWhole(Response decision) {
    return decision.notes().containsKey(RECORDED_BY);
  }

  /** Whether it names every class that the declared types leave open. */
  public static boolean hasEveryClass(Response decision) {
    return isWhole(decision) && !decision.notes().containsKey(UNTYPED);
  }

  /** Whether its state has every field that the arguments had. */
  public static boolean isLive(Response decision) {
    return RECORDER.equals(decision.notes().get(RECORDED_BY));
  }

  /** Whether the code that made a decision had an input at this path, and got no value for it. */
  public static boolean omitted(Response decision, String path) {
    return decision.notes().get(OMITTED) instanceof List<?> paths && paths.contains(path);
  }
}
