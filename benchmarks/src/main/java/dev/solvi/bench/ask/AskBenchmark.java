package dev.solvi.bench.ask;

import com.fasterxml.jackson.databind.ObjectReader;
import dev.solvi.DecisionSystem;
import dev.solvi.Response;
import dev.solvi.bench.orders.Order;
import dev.solvi.bench.orders.OrderJson;
import dev.solvi.bench.orders.OrderReview;
import dev.solvi.bench.orders.Orders;
import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** One decision with its record. Each call takes the next of 1,024 orders. */
@State(Scope.Thread)
public class AskBenchmark {
  private static final int ORDERS = 1024;
  private static final ObjectReader READER = OrderJson.MAPPER.readerFor(Order.class);

  /** The form in which both sides are handed the state. */
  public enum Form {
    RECORD,
    JSON
  }

  @Param public Form form = Form.RECORD;

  private final DecisionSystem system = DecisionSystem.of(new OrderReview());
  private final String catalog = system.fingerprints().catalog();
  private final List<Object> states = new ArrayList<>();
  private int calls;

  @Setup
  public void makeStates() throws IOException {
    for (Order order : Orders.of(0, ORDERS).toList()) {
      states.add(form == Form.RECORD ? order : OrderJson.MAPPER.writeValueAsString(order));
    }
  }

  @Benchmark
  public void oneHash(Blackhole sink) throws IOException, NoSuchAlgorithmException {
    sink.consume(Audit.of(nextOrder()));
  }

  @Benchmark
  public void chained(Blackhole sink) throws IOException, NoSuchAlgorithmException {
    sink.consume(ChainedAudit.of(catalog, Instant.now(), nextOrder()));
  }

  @Benchmark
  public void hash(Blackhole sink) {
    Response response = system.ask(nextState());
    sink.consume(response);
    sink.consume(response.trace().hash());
  }

  /** The JSON holds the hashes, so this includes {@link #hash}. */
  @Benchmark
  public void toJson(Blackhole sink) {
    Response response = system.ask(nextState());
    sink.consume(response);
    sink.consume(response.trace().toJson());
  }

  private Order nextOrder() throws IOException {
    Object state = nextState();
    return state instanceof String json ? READER.readValue(json) : (Order) state;
  }

  private Object nextState() {
    return states.get(calls++ & (ORDERS - 1));
  }
}
