package dev.solvi.bench.ask;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.DecisionSystem;
import dev.solvi.Trace;
import dev.solvi.bench.orders.Order;
import dev.solvi.bench.orders.OrderJson;
import dev.solvi.bench.orders.OrderReview;
import dev.solvi.bench.orders.Orders;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AuditTest {
  @Test
  void thePeerRecordsTheSameStateAndStepsAsATrace() throws Exception {
    DecisionSystem system = DecisionSystem.of(new OrderReview());
    for (Order order : Orders.of(0, 200).toList()) {
      JsonNode trace = OrderJson.MAPPER.readTree(system.ask(order).trace().toJson());
      JsonNode audit = OrderJson.MAPPER.readTree(Audit.of(order).json());

      assertEquals(trace.at("/header/input"), audit.get("input"));
      assertEquals(steps(trace), steps(audit));
    }
  }

  @Test
  void theChainingPeerArrivesAtTheHashOfTheTrace() throws Exception {
    DecisionSystem system = DecisionSystem.of(new OrderReview());
    for (Order order : Orders.of(0, 200).toList()) {
      Trace trace = system.ask(order).trace();
      List<ChainedAudit.Link> links =
          ChainedAudit.of(system.fingerprints().catalog(), trace.clock().toInstant(), order)
              .links();

      assertEquals(trace.hash(), links.get(links.size() - 1).hash(), trace::toJson);
    }
  }

  private static Set<JsonNode> steps(JsonNode entry) {
    var steps = new HashSet<JsonNode>();
    entry.get("steps").forEach(step -> steps.add(((ObjectNode) step).without("hash")));
    return steps;
  }
}
