package dev.solvi.engine.internal.edits;

import java.util.function.Supplier;

/**
 * One difference between two builds, which a hybrid may have or lack.
 *
 * @param owner a class's internal name, a resource's path, or a library's name
 * @param member a method, a field or a key; empty for the owner as a whole
 * @param scaffolding whether it is of a kind that mostly just lets other edits link
 * @param text words it, which may read the sources
 */
public record Edit(
    Kind kind, String owner, String member, boolean scaffolding, Supplier<EditText> text) {
  /** What was edited. */
  public enum Kind {
    CODE,
    NEW,
    REMOVED,
    RESOURCE,
    LIBRARY
  }

  /** Returns {@code Pricing.baseRate}, or the name of a resource or a library. */
  public String name() {
    if (kind == Kind.RESOURCE || kind == Kind.LIBRARY) {
      return owner;
    }
    String type = owner.substring(owner.lastIndexOf('/') + 1).replace('$', '.');
    return member.isEmpty() ? type : type + "." + member;
  }
}
