package dev.solvi.bench.cases;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.MappingIterator;
import dev.solvi.bench.orders.DirectReview;
import dev.solvi.bench.orders.Order;
import dev.solvi.bench.orders.OrderJson;
import java.io.File;
import java.io.IOException;
import java.util.Iterator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The test that a team would write instead of using solvi, and give to PIT. A generated project
 * runs a copy.
 */
public class JUnitPeer {
  public static final String CASES =
      "src/test/resources/dev/solvi/bench/orders/OrderReview.cases.json";

  record Case(String name, Order state, DirectReview.Answers expected) {
    @Override
    public String toString() {
      return name;
    }
  }

  /** Streams the file. A {@link MappingIterator} closes it after the last case. */
  static Iterator<Case> cases() throws IOException {
    return OrderJson.MAPPER.readerFor(Case.class).readValues(new File(CASES));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void answersAsExpected(Case theCase) {
    assertEquals(theCase.expected(), DirectReview.of(theCase.state()));
  }
}
