package dev.solvi.regions.internal.machine;

import org.jspecify.annotations.Nullable;

/** An instruction, or a place outside the code at which something is decided. */
public record CodeSite(@Nullable MethodCode code, int index, String label) {
  public static CodeSite outside(String label) {
    return new CodeSite(null, 0, label);
  }

  /** Returns {@code Loan.java:38}. */
  public String where() {
    return code == null ? label : code.where(index);
  }

  /** Whether a person wrote a branch here, in the project itself. */
  public boolean isOwnBranch() {
    return code != null && code.isOwnBranch(index);
  }

  /** Whether this is in a method that answers and never throws, unlike a check of arguments. */
  boolean isInNullSafeHelper() {
    return code != null && !code.method().desc.endsWith(")V") && !code.mayThrow();
  }
}
