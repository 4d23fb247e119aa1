package dev.solvi.regions.internal.term;

/** What a term does with its arguments. {@link JavaSemantics} says exactly. */
public enum Op {
  CONSTANT,
  VARIABLE,
  /** Means its first argument, and is printed by a format from the others. */
  NAMED,
  /** A call of a {@link PureFunction}. */
  CALL,

  NOT,
  AND,
  OR,
  IF,
  LESS,
  AT_MOST,
  EQUAL,
  /** Whether a variable has one of the listed options. */
  ONE_OF,
  /** Negative, zero or positive; the detail is the result for NaN. */
  COMPARE,

  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  NEGATE,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  /** A cast to the term's sort. A date converts to and from its epoch day. */
  CONVERT,
  /** The quotient of two decimals under a {@link Rounding}. */
  ROUND,
  /** A double rounded to a whole number; the mode HALF_UP means {@code Math.round}. */
  RINT,

  CONCAT,
  LENGTH,
  CONTAINS,
  STARTS_WITH,
  ENDS_WITH,
  INDEX_OF,
  CHAR_AT,
  SUBSTRING,
  MATCHES,

  /** A date's year, month or day of the month. */
  FIELD,
  /** The date of a year, a month and a day, which is clamped to the month's length. */
  DATE_OF
}
