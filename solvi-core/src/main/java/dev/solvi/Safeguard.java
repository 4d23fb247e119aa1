package dev.solvi;

/** A protection that stepped in while a question was being decided. */
public enum Safeguard {
  /** A governing hard check was false, or it or a step that it reads threw. */
  HARD_CHECK,
  /** A model handed the decision over. */
  ESCALATED,
  /** The confidence was under the rule's threshold. */
  LOW_CONFIDENCE,
  /** The rule returned null or an empty {@code Optional}. */
  RULE_ABSTAINED,
  /** The rule's value was not among its options. */
  OUTSIDE_OPTIONS,
  /** An input did not fit its parameter's type. */
  TYPE_REJECTED,
  /** A quote was not where it claimed to be. */
  GROUNDING
}
