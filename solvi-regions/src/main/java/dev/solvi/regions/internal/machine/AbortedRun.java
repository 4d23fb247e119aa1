package dev.solvi.regions.internal.machine;

/**
 * Ends a run that cannot be followed further. An error, so that no library catches it on the way.
 */
public final class AbortedRun extends Error {
  public AbortedRun(String why) {
    super(why, null, false, false);
  }

  public String why() {
    return String.valueOf(getMessage());
  }
}
