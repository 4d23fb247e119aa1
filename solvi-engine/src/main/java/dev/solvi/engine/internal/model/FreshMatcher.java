package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Explains each place at which two scalars differ by a fresh id or a time stamp, or fails to. */
final class FreshMatcher implements FreshValues.Attempt {
  private final FreshValues run;
  private final List<UUID> ids;
  private final @Nullable FreshStamps stamps;
  private FreshIds pairs;

  FreshMatcher(FreshValues run, List<UUID> ids, FreshIds pairs, @Nullable FreshStamps stamps) {
    this.run = run;
    this.ids = ids;
    this.pairs = pairs;
    this.stamps = stamps;
  }

  boolean explainsNothing() {
    return ids.isEmpty() && stamps == null;
  }

  FreshIds pairs() {
    return pairs;
  }

  @Override
  public boolean tries(BooleanSupplier part) {
    FreshIds before = pairs;
    boolean holds = part.getAsBoolean();
    pairs = holds ? pairs : before;
    return holds;
  }

  @Override
  public boolean agree(JsonNode recorded, JsonNode actual) {
    if (explainsNothing() || recorded.isArray() != actual.isArray()) {
      return false;
    }
    // A CSV file has texts where the code has numbers.
    String then =
        recorded.isTextual() ? recorded.asText() : WrittenTime.textOf(recorded).orElse("");
    String now = actual.isTextual() ? actual.asText() : WrittenTime.textOf(actual).orElse("");
    return !then.equals(now) && tries(() -> explains(then, now, actual));
  }

  private boolean explains(String then, String now, JsonNode actual) {
    int earliest = 0;
    int shift = 0;
    for (int place = 0; place < now.length() || place + shift < then.length(); ) {
      if (place < now.length()
          && place + shift < then.length()
          && now.charAt(place) == then.charAt(place + shift)) {
        place++;
        continue;
      }
      List<FreshIds.Found> found =
          actual.isTextual()
              ? pairs.at(ids, then, now, place, shift, earliest, part -> run.given().hasId(part))
              : List.of();
      StampEnds stamp = found.isEmpty() ? stamp(then, now, actual, place, shift, earliest) : null;
      if (stamp != null) {
        place = stamp.actual();
        shift = stamp.recorded() - stamp.actual();
      } else if (!found.isEmpty()) {
        pairs = found.get(0).pairs();
        place = found.get(0).end();
      } else {
        return false;
      }
      earliest = place;
    }
    return true;
  }

  private record StampEnds(int recorded, int actual) {}

  private @Nullable StampEnds stamp(
      String then, String now, JsonNode actual, int place, int shift, int earliest) {
    if (stamps == null) {
      return null;
    }
    for (WrittenTime time : WrittenTime.around(now, place, earliest)) {
      WrittenTime recorded = time.form().at(then, time.start() + shift).orElse(null);
      if (recorded != null
          && recorded.end() >= place + shift
          && (time.end() > place || recorded.end() > place + shift)
          && !run.given().has(then)
          && stamps
              .explain(recorded, time)
              .filter(it -> run.acceptsAsStamp(actual, it))
              .isPresent()) {
        return new StampEnds(recorded.end(), time.end());
      }
    }
    return null;
  }
}
