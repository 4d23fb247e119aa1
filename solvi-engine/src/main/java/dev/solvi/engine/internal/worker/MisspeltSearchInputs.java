package dev.solvi.engine.internal.worker;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.StatePath;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the names in {@code solvi.frozen} and {@code solvi.ranges} that misspell an input of the
 * cases. One that is like none of them may be meant for the cases of another module.
 */
final class MisspeltSearchInputs {
  private static final int MOST_NAMES = 10_000;

  /** A limit may name an input by any end of its path. */
  private final Set<String> names = new TreeSet<>();

  void notice(Example theCase) {
    ObjectNode state = Json.object().setAll((ObjectNode) VariedInput.stateOf(theCase.query()));
    JsonNode reads = state.path(StatePath.READS);
    add(List.of(), state.without(StatePath.READS));
    for (String key : Json.keys(reads)) {
      add(List.of(), Json.object().set(GivenKey.parse(key).call(), reads.get(key)));
    }
  }

  private void add(List<String> endings, JsonNode value) {
    if (value.isArray()) {
      value.forEach(element -> add(endings, element));
    }
    for (Map.Entry<String, JsonNode> member : Json.members(value)) {
      if (names.size() < MOST_NAMES) {
        var longer = new ArrayList<>(List.of(member.getKey()));
        endings.forEach(ending -> longer.add(ending + "." + member.getKey()));
        names.addAll(longer);
        add(longer, member.getValue());
      }
    }
  }

  /** Returns the input that a name misspells, or null. */
  @Nullable String meantBy(String name) {
    String path = name.replaceAll("\\[[^]]*]", "");
    return Names.withSameKey(path, names).isEmpty() ? Names.nearest(path, names) : null;
  }
}
