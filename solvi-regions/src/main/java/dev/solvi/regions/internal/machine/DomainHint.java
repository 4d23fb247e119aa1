package dev.solvi.regions.internal.machine;

/** A sign in the code that an input can have values which the domain may lack. */
public sealed interface DomainHint {
  /** The code asks whether it is null. */
  record Null(String place) implements DomainHint {}

  /** The code uses it in a null-safe way, as {@code "A".equals(it)} does. */
  record NullSafe(String place) implements DomainHint {}

  /** The code compares it with a number that has so many decimals. */
  record Decimals(String place, int scale) implements DomainHint {}

  /** The code would take another branch if this list had so many items. */
  record Items(String place, long count, String where) implements DomainHint {}
}
