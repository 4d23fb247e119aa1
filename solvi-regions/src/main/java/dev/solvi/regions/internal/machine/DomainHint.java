package dev.solvi.regions.internal.machine;

/** What a run shows the code to expect of a place in the input. The domain may lack it. */
public sealed interface DomainHint {
  /** The code asks whether it is null. */
  record Null(String place) implements DomainHint {}

  /** The code is written so that it survives a null there, as {@code "A".equals(it)} is. */
  record NullSafe(String place) implements DomainHint {}

  /** The code compares it with a number that has so many decimals. */
  record Decimals(String place, int scale) implements DomainHint {}

  /** The code would go another way if this list had so many items. */
  record Items(String place, long count, String where) implements DomainHint {}
}
