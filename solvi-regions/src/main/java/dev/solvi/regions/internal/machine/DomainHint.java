package dev.solvi.regions.internal.machine;

/** A sign in the code that an input can have values which the domain may lack. */
public sealed interface DomainHint {
  /** The code asks whether it is null. */
  record Null(String place) implements DomainHint {}

  /** The code uses it in a null-safe way, as {@code "A".equals(it)} does. */
  record NullSafe(String place) implements DomainHint {}

  /** The code compares it with a number that has so many decimals. */
  record Decimals(String place, int scale) implements DomainHint {}

  /** The run depends on this list having no more items than it may. */
  record Items(String place) implements DomainHint {}

  /** The code has this whole number, which may be a count of items. */
  record Count(long value) implements DomainHint {}
}
