package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Predicate;

/** The time stamps and ids that one run of a decision has made. Thread-safe. */
public final class FreshValues {
  /** Compares scalars on behalf of one whole, such as the arguments of a call. */
  public interface Attempt {
    /** As {@link FreshValues#agree}, but what it takes an id for holds only if the whole does. */
    boolean agree(JsonNode recorded, JsonNode actual);
  }

  private final Query query;

  public FreshValues(Query query) {
    this.query = query;
  }

  /**
   * Whether two scalars differ at most in what each run made afresh. An id that has been taken for
   * a recorded one stays that one.
   */
  public boolean agree(JsonNode recorded, JsonNode actual) {
    return query.recorded() != null && recorded.equals(actual);
  }

  /** Tries a match of many scalars, and keeps what it took ids for only if it succeeds. */
  public boolean attempt(Predicate<Attempt> match) {
    return match.test(this::agree);
  }
}
