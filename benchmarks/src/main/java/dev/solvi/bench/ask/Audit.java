package dev.solvi.bench.ask;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.solvi.bench.orders.DirectReview;
import dev.solvi.bench.orders.Order;
import dev.solvi.bench.orders.OrderJson;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The hand-written peer of a trace: the state and the steps, serialised once and hashed once. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and a copy would slow the peer
record Audit(DirectReview.Answers answers, byte[] json, String hash) {
  record Step(String name, String[] reads, Object value) {}

  record Entry(String system, Instant clock, Order input, List<Step> steps) {}

  private static final ObjectWriter WRITER = OrderJson.MAPPER.writerFor(Entry.class);

  static Audit of(Order order) throws JsonProcessingException, NoSuchAlgorithmException {
    var steps = new ArrayList<Step>(12);
    DirectReview.Answers answers =
        DirectReview.of(order, (name, value, reads) -> steps.add(new Step(name, reads, value)));
    byte[] json = WRITER.writeValueAsBytes(new Entry("orders", Instant.now(), order, steps));
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(json);
    return new Audit(answers, json, HexFormat.of().formatHex(hash));
  }
}
