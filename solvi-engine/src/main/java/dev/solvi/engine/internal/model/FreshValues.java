package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The time stamps and ids that one run of a decision has made. Another run of the same code makes
 * others, and that is no change. Thread-safe.
 */
public final class FreshValues {
  /** Those of a run that made none. */
  public static final FreshValues NONE = new FreshValues(Query.of(Json.object(), null));

  /** Compares scalars on behalf of one whole, such as the arguments of a call. */
  public interface Attempt {
    /** Whether fresh values explain a difference. An id stays paired only if the whole matches. */
    boolean agree(JsonNode recorded, JsonNode actual);

    /** Tries a part of the whole, whose ids are forgotten if it fails, as the whole may not. */
    default boolean tries(BooleanSupplier part) {
      return part.getAsBoolean();
    }
  }

  /** What the recorded decision passed to a collaborator in one call, and what it got back. */
  public record Exchange(JsonNode sent, JsonNode received) {}

  private static final Pattern ID_OR_STAMP =
      Pattern.compile(
          "\\p{XDigit}{8}-\\p{XDigit}{4}-4[-\\p{XDigit}]{21}|T\\d\\d:\\d\\d:\\d\\d\\.\\d+");

  private final Query query;
  private final List<UUID> ids = new ArrayList<>(0);
  private volatile boolean madeAnId;
  private volatile boolean readTheTime;
  private volatile boolean drewByChance;

  private final List<Supplier<List<Exchange>>> calls = new ArrayList<>(0);
  private @Nullable GivenValues given;
  private FreshIds pairs = FreshIds.UNPAIRED;
  private final Map<JsonNode, Instant> doubtful = new HashMap<>(0);
  private final Set<JsonNode> constants = new HashSet<>(0);

  public FreshValues(Query query) {
    this.query = query;
  }

  public void noteTimeRead() {
    readTheTime = true;
  }

  public synchronized void noteId(UUID id) {
    ids.add(id);
    madeAnId = true;
  }

  public void noteChance() {
    drewByChance = true;
  }

  /**
   * Names the recorded decision's calls, in their order, which are read only if values differ. An
   * id or a time that it got from one of them was not fresh.
   */
  public synchronized void noteRecordedCalls(Supplier<List<Exchange>> recorded) {
    calls.add(recorded);
    given = null;
  }

  /** Returns the ids that the run has made. */
  public synchronized List<UUID> ids() {
    return List.copyOf(ids);
  }

  public boolean readTheTime() {
    return readTheTime;
  }

  /** Whether the run drew a random number. */
  public boolean drewByChance() {
    return drewByChance;
  }

  public boolean isEmpty() {
    return !madeAnId && !readTheTime && !drewByChance;
  }

  /**
   * Whether two scalars differ at most in what each run made afresh. An id that has been taken for
   * a recorded one stays that one.
   */
  public boolean agree(JsonNode recorded, JsonNode actual) {
    return recorded.equals(actual) || attempt(each -> each.agree(recorded, actual));
  }

  /**
   * Whether a recorded text has a random id, or a time to a fraction of a second, that the decision
   * did not get from outside.
   */
  public boolean looksFresh(JsonNode recorded) {
    return recorded.isTextual()
        && !given().has(recorded.asText())
        && ID_OR_STAMP
            .matcher(recorded.asText())
            .results()
            .anyMatch(found -> !given().hasId(found.group()));
  }

  /** Tries a match of many scalars, and keeps what it took ids for only if it succeeds. */
  public synchronized boolean attempt(Predicate<Attempt> match) {
    FreshMatcher matcher = matcher(pairs, stamps());
    boolean matches = match.test(matcher);
    if (matches) {
      pairs = matcher.pairs();
    }
    return matches;
  }

  /** Starts one comparison of the run's answers with expected ones. It is for one thread. */
  public synchronized FreshAligner againstTheRecord() {
    return new FreshAligner(matcher(pairs, stamps()));
  }

  /** The same, with the answers of another run at the same time. */
  public synchronized FreshAligner againstAnotherRun() {
    return new FreshAligner(matcher(FreshIds.UNPAIRED, null));
  }

  /**
   * Returns the round values that have been taken for stamps, each with the time at which a run
   * should give the recorded value in its place.
   */
  public synchronized Map<JsonNode, Instant> doubtfulStamps() {
    return Map.copyOf(doubtful);
  }

  /** Notes that a value does not follow the time after all. */
  public synchronized void noteConstant(JsonNode value) {
    constants.add(value);
  }

  synchronized boolean acceptsAsStamp(JsonNode value, FreshStamps.Reading reading) {
    if (!reading.isEvident()) {
      doubtful.put(value, reading.time());
    }
    return !constants.contains(value);
  }

  synchronized GivenValues given() {
    if (given == null) {
      given = new GivenValues(query, calls.stream().flatMap(each -> each.get().stream()).toList());
    }
    return given;
  }

  private FreshMatcher matcher(FreshIds from, @Nullable FreshStamps stamps) {
    return new FreshMatcher(this, List.copyOf(ids), from, stamps);
  }

  private @Nullable FreshStamps stamps() {
    ZonedDateTime shown = query.clock();
    return shown == null || !readTheTime
        ? null
        : DecisionSpan.of(query).map(span -> new FreshStamps(shown.toInstant(), span)).orElse(null);
  }
}
