package dev.solvi.regions.internal.decision;

/** A parameter of the goal cannot be used. The message is for the user. */
public final class SettingException extends IllegalArgumentException {
  public SettingException(String message) {
    super(message);
  }
}
