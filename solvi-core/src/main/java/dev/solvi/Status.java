package dev.solvi;

/** How a question came by its answer. */
public enum Status {
  /** Its rule gave it. */
  OK,
  /** A false hard check gave it. */
  FORCED,
  /** There is none. */
  ABSTAIN
}
