package dev.solvi.regions.internal.machine;

/** Ends a run that cannot be interpreted further. It is an error so that no library catches it. */
public final class AbortedRun extends Error {
  public AbortedRun(String why) {
    super(why, null, false, false);
  }

  public String why() {
    return String.valueOf(getMessage());
  }
}
