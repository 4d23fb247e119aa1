package dev.solvi.internal.bind;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.stream.Stream;

/** How a re-run has made a recorded write. Each text is solvi's own, so a report may show it. */
public enum WriteCondition {
  AS_RECORDED("as recorded"),
  EARLIER("before a write that it followed"),
  OTHER_METHOD("through another method"),
  NONE("in no transaction"),
  READ_ONLY("in a read-only transaction"),
  ADDED("in a transaction"),
  ANOTHER("in another transaction"),
  COMMITTED("committed despite the exception"),
  ROLLED_BACK("rolled back by the exception");

  /** The key in {@code (writes)} for the calls that have moved, by collaborator and method. */
  public static final String ORDER = "(order)";

  /** The key under which a call stands that now goes to another method of its name. */
  public static final String OVERLOAD = "(overload)";

  /** The key in {@code (writes)} for a difference in the transactions. */
  public static final String TRANSACTION = "(transaction)";

  private static final Set<String> TEXTS =
      Stream.of(values()).map(WriteCondition::text).collect(toSet());

  private final String text;

  WriteCondition(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }

  public static boolean isOne(String text) {
    return TEXTS.contains(text);
  }
}
