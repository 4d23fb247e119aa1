package dev.solvi.engine.internal.source.table;

/** Tells the header row from the titles above it and the data below, by the names in it. */
public interface HeaderCriteria {
  /** Whether the name is that of a known column, which speaks for its row being the header. */
  boolean knows(String name);

  /** Whether the name is an input or an expectation, of which a header needs at least one. */
  boolean isRequiredKind(String name);

  /** Whether a header may consist of unknown names alone. */
  boolean acceptsAnyName();

  /** Returns a name as it is meant under the caption of its group of columns. */
  default String under(String caption, String name) {
    return knows(caption + "." + name) ? caption + "." + name : name;
  }

  /** Returns the part of an error message that lists the columns wanted. */
  String wanted();

  /** Returns the error message for a file without a header. */
  String noHeader();
}
