package dev.solvi.bench.ask;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SequenceWriter;
import dev.solvi.bench.orders.DirectReview;
import dev.solvi.bench.orders.Order;
import dev.solvi.bench.orders.OrderJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * The hand-written peer that chains as a trace must: a hash for the header, each step and the end.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and a copy would slow the peer
record ChainedAudit(DirectReview.Answers answers, List<Link> links) {
  record Link(byte[] json, String hash) {}

  record Header(
      String catalog,
      Instant clock,
      Order input,
      List<String> questions,
      String system,
      String zone) {}

  @JsonPropertyOrder({
    "addressVerified", "chargebacks", "country", "creditLimit", "customerSince", "email",
    "fraudScore", "openBalance", "orderedOn", "quantity", "tier", "unitPrice"
  })
  private interface SortedKeys {}

  private static final List<String> QUESTIONS = List.of("outcome", "deposit");
  private static final List<String> AFTER_HARD_CHECKS =
      List.of(
          "tenureDays",
          "subtotal",
          "discountPercent",
          "total",
          "exposure",
          "risk",
          "withinCredit",
          "trusted",
          "outcome",
          "deposit");
  private static final ObjectWriter WRITER =
      OrderJson.MAPPER
          .copy()
          .addMixIn(Order.class, SortedKeys.class)
          .writer()
          .withRootValueSeparator("");

  static ChainedAudit of(String catalog, Instant now, Order order)
      throws IOException, NoSuchAlgorithmException {
    var parts = new ArrayList<Object>(14);
    parts.add(new Header(catalog, now, order, QUESTIONS, "orders", "Z"));
    DirectReview.Answers answers =
        DirectReview.of(
            order, (name, value, reads) -> parts.add(new Audit.Step(name, reads, value)));
    parts.add(parts.size() > AFTER_HARD_CHECKS.size() ? List.of() : AFTER_HARD_CHECKS);
    return new ChainedAudit(answers, chain(parts));
  }

  private static List<Link> chain(List<Object> parts) throws IOException, NoSuchAlgorithmException {
    MessageDigest sha = MessageDigest.getInstance("SHA-256");
    var links = new ArrayList<Link>(parts.size());
    var buffer = new ByteArrayOutputStream(512);
    String hash = "";
    try (SequenceWriter writer = WRITER.writeValues(buffer)) {
      for (Object part : parts) {
        buffer.reset();
        writer.write(part);
        byte[] json = buffer.toByteArray();
        sha.update(hash.getBytes(UTF_8));
        hash = HexFormat.of().formatHex(sha.digest(json));
        links.add(new Link(json, hash));
      }
    }
    return links;
  }
}
