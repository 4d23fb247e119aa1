package dev.solvi.engine.internal.source.csv;

/** The names by which a header is told from the titles above it and the data below. */
interface Lexicon {
  /** Whether the name is one that data and titles seldom have. */
  boolean knows(String name);

  /** Whether the name is of the kind that a header has at least one of. */
  boolean isEssential(String name);

  /** Whether a header may consist of unknown names alone. */
  boolean isOpen();

  /** Says what a header would have had to name. */
  String wanted();

  /** Says that no row is a header, and what was wanted. */
  String noHeader();
}
