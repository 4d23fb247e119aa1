package dev.solvi.engine.internal.vary;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import java.util.HashSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class StateKeyMapTest {
  private static final String STATE = "{\"z\":1,\"a\":{\"b\":2,\"c\":null},\"list\":[{\"d\":3}]}";
  private static final List<List<Object>> PLACES =
      List.of(
          List.of("z"),
          List.of("a"),
          List.of("a", "b"),
          List.of("a", "new"),
          List.of("list", 0, "d"),
          List.of("new"));

  @Property(seed = "1")
  void variantsAreThoseOfAPlainObjectAndLeaveTheirParentAlone(
      @ForAll @Size(max = 4) List<@IntRange(max = 23) Integer> moves) {
    JsonNode plain = JsonReader.parse(STATE);
    JsonNode parent = StateKeyMap.copyOf(plain);
    JsonNode shared = parent;
    for (int move : moves) {
      var place = new StatePath(PLACES.get(move / 4));
      JsonNode value = move % 4 == 0 ? MissingNode.getInstance() : IntNode.valueOf(move);
      plain = place.with(plain, value);
      shared = place.with(shared, value);
    }
    assertThat((Object) shared)
        .isEqualTo(plain)
        .hasSameHashCodeAs(plain)
        .hasToString(plain.toString());
    assertThat((Object) plain).isEqualTo(shared).isEqualTo(shared.deepCopy());
    assertThat(JsonWriter.compact(shared)).isEqualTo(JsonWriter.compact(plain));
    assertThat(StateHash.of(shared)).isEqualTo(StateHash.of(plain));
    assertThat(JsonWriter.compact(parent)).isEqualTo(STATE);
  }

  @Test
  void variantsThatDifferInTwoPlacesHaveHashesOfTheirOwn() {
    JsonNode parent = StateKeyMap.copyOf(JsonReader.parse("{\"a\":0,\"b\":0,\"c\":[0,0]}"));
    var hashes = new HashSet<Long>();
    for (StatePath first : List.of(StatePath.ROOT.then("a"), StatePath.ROOT.then("c").then(0))) {
      for (StatePath second : List.of(StatePath.ROOT.then("b"), StatePath.ROOT.then("c").then(1))) {
        for (int i = 0; i < 900; i++) {
          JsonNode once = first.with(parent, IntNode.valueOf(1 + i / 30));
          hashes.add(StateHash.of(second.with(once, IntNode.valueOf(1 + i % 30))));
        }
      }
    }
    assertThat(hashes).hasSize(4 * 900);
  }
}
