package dev.solvi.engine.internal.protocol;

import org.jspecify.annotations.Nullable;

/**
 * A store, log or export, and how to read it. Null leaves a setting at its default.
 *
 * @param location an absolute path, or a JDBC URL that may hold a password
 */
public record SourceSpec(
    String location,
    @Nullable String statePointer,
    @Nullable String answersPointer,
    @Nullable String timePointer,
    @Nullable String decimal,
    @Nullable String dateOrder,
    @Nullable String timeColumn,
    @Nullable String encoding) {

  public static SourceSpec at(String location) {
    return new SourceSpec(location, null, null, null, null, null, null, null);
  }

  SourceSpec withLocation(String other) {
    return new SourceSpec(
        other, statePointer, answersPointer, timePointer, decimal, dateOrder, timeColumn, encoding);
  }

  /** Any scheme counts, since a URL that is taken for a path would show with its password. */
  public static boolean isUrl(String location) {
    return location.matches("(?is)jdbc:.*|[a-z][a-z\\d+.-]+://.*");
  }

  /** Whether it is a URL of files, which only Spark reads, rather than that of a database. */
  public static boolean isOnHadoop(String location) {
    return isUrl(location) && !location.matches("(?is)(jdbc|postgres(ql)?):.*");
  }

  /** Leaves the location out, so that no message can show a password by accident. */
  @Override
  public String toString() {
    return "SourceSpec";
  }
}
