package dev.solvi.internal.json;

/** A document in a version of its format that this solvi does not read. It quotes no data. */
public final class VersionException extends IllegalArgumentException {
  public VersionException(String what, int found, int known) {
    super(
        "the " + what + " has format version " + found + ", and this solvi reads version " + known);
  }
}
