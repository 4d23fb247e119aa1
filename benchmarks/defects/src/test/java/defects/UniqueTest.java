package defects;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class UniqueTest {
  // can pass; inputs: ["a","b","a"]
  @Test
  void dropsRepeats() {
    List<String> expected = new ArrayList<>();
    expected.add("a");
    expected.add("b");
    assertEquals(expected, Unique.of(List.of("a", "b", "a")));
  }
}
