package dev.solvi.engine.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("current-jackson")
class WireTest {
  private sealed interface Node permits Leaf, Branch {}

  @SuppressWarnings("ArrayRecordComponent") // compared by its elements
  private record Leaf(
      @Nullable String text, long whole, BigDecimal amount, DayOfWeek day, long[] numbers)
      implements Node {}

  private record Branch(Map<String, List<Node>> named, Set<Integer> marks) implements Node {}

  private record Message(Node root) {}

  @Test
  void anyTreeOfRecordsComesBackAsItWas() throws IOException {
    var random = new Random(1);
    for (int round = 0; round < 100; round++) {
      var sent = new Message(node(random, 3));

      Message got = Wire.read(new ByteArrayInputStream(bytesOf(sent)), Message.class);

      assertThat(got).usingRecursiveComparison().ignoringCollectionOrder().isEqualTo(sent);
      assertThat(bytesOf(got)).as("the order of sets and maps").isEqualTo(bytesOf(sent));
    }
  }

  @Test
  void aMessageThatIsCutOffIsNeverRead() throws IOException {
    byte[] whole = bytesOf(new Message(node(new Random(3), 1)));

    for (int length = 0; length < whole.length; length++) {
      var cut = new ByteArrayInputStream(Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> Wire.read(cut, Message.class)).isInstanceOf(EOFException.class);
    }
  }

  private static byte[] bytesOf(Message message) throws IOException {
    var bytes = new ByteArrayOutputStream();
    Wire.write(bytes, message);
    return bytes.toByteArray();
  }

  private static Node node(Random random, int depth) {
    if (depth == 0) {
      return new Leaf(
          random.nextBoolean() ? null : text(random),
          random.nextLong(),
          BigDecimal.valueOf(random.nextLong(), random.nextInt(-5, 30)),
          DayOfWeek.of(random.nextInt(1, 8)),
          random.longs(random.nextInt(4)).toArray());
    }
    var named = new LinkedHashMap<String, List<Node>>();
    for (int i = random.nextInt(1, 3); i > 0; i--) {
      named.put(text(random), Stream.generate(() -> node(random, depth - 1)).limit(i).toList());
    }
    return new Branch(named, new LinkedHashSet<>(random.ints(3).boxed().toList()));
  }

  /** Halves of surrogate pairs too. */
  private static String text(Random random) {
    var text = new StringBuilder();
    random.ints(random.nextInt(6), 0xD000, 0xE100).forEach(unit -> text.append((char) unit));
    return text.toString();
  }
}
