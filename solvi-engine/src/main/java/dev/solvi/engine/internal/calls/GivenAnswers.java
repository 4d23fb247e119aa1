package dev.solvi.engine.internal.calls;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.calls.RecordedException;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a case, or {@code solvi.defaults}, has one decision's collaborators answer. */
public final class GivenAnswers {
  /** Has the name of an exception's class, or the exception as a record has it. */
  public static final String THROWS = "@throws";

  /** Has a list of answers, of which each call gets the next, and further calls the last. */
  public static final String IN_TURN = "@inTurn";

  /**
   * Has a call as a record has it, for one that fills in its arguments or gives them back, as a
   * save does.
   */
  public static final String CALL = "@call";

  /** The key that has the type of each collaborator that was watched, by its name. */
  public static final String WATCHED = "@watched";

  /** Stands between a message that quotes no value and the details, which may. */
  public static final String UNFIT = " does not fit: ";

  private record Entry(GivenKey key, JsonNode value) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Map<GivenKey, Integer> turns = new HashMap<>(0);

  public GivenAnswers(JsonNode given) {
    Json.members(given)
        .forEach(
            member -> entries.add(new Entry(GivenKey.parse(member.getKey()), member.getValue())));
  }

  boolean hasAnyFor(String call) {
    return entries.stream().anyMatch(entry -> entry.key.call().equals(call));
  }

  /** Returns the answer to a call, which counts as its turn; null if none is given. */
  public @Nullable JsonNode next(String call, JsonNode arguments) {
    Entry entry =
        entries.stream()
            .filter(each -> each.key.call().equals(call) && each.key.takes(arguments))
            .max(comparingInt(each -> each.key.precision()))
            .orElse(null);
    if (entry == null || !ReservedKeys.isOnly(IN_TURN, entry.value)) {
      return entry == null ? null : entry.value;
    }
    JsonNode answers = entry.value.get(IN_TURN);
    return answers.get(Math.min(turns.merge(entry.key, 1, Integer::sum), answers.size()) - 1);
  }

  /** Returns the exception that an answer stands for, as a record has it; else null. */
  public static @Nullable JsonNode exceptionIn(JsonNode answer) {
    JsonNode thrown = ReservedKeys.isOnly(THROWS, answer) ? answer.get(THROWS) : null;
    return thrown != null && thrown.isTextual()
        ? Json.object().set(RecordedException.CLASS, thrown)
        : thrown;
  }
}
