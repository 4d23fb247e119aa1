package dev.solvi.regions.internal.machine;

/**
 * Ends a run that cannot be followed further. An error, so that no library catches it on the way.
 */
public final class Halt extends Error {
  public Halt(String why) {
    super(why, null, false, false);
  }

  public String why() {
    return String.valueOf(getMessage());
  }
}
