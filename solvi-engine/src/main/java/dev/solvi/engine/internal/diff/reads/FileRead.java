package dev.solvi.engine.internal.diff.reads;

import java.util.Set;

/**
 * A file or folder that a slice's code has asked for.
 *
 * @param name its path from the module's folder
 * @param relative whether the code gave a relative path, which counts wherever it leads
 * @param output the names that a listing leaves out, since the code has written them
 * @param digest of what was there; empty for nothing
 */
public record FileRead(
    String name, boolean relative, Kind kind, Set<String> output, String digest) {
  /** What the code has learnt. */
  public enum Kind {
    /** A file's content, or that a folder is there. */
    CONTENT,
    /** The names in a folder. */
    LISTING,
    /** Which files of settings there are in a folder where Spring Boot always looks. */
    SETTINGS
  }
}
