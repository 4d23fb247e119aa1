package dev.solvi.engine.internal.diff.impact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.solvi.engine.internal.protocol.ImpactSettings;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.internal.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** A decision before and after an edit, with all that figures are taken of. */
record RandomLoan(
    String country,
    String product,
    String currency,
    BigDecimal amount,
    String before,
    String after,
    BigDecimal feeBefore,
    BigDecimal feeAfter,
    String truth) {
  static final List<String> OUTCOMES = List.of("APPROVE", "REFER", "DECLINE");
  static final ImpactSettings SETTINGS =
      new ImpactSettings(
          List.of("country", "product"),
          List.of("amount"),
          "outcome:APPROVE",
          "outcome:truth",
          List.of());

  /** Later countries and products are rarer. */
  static List<RandomLoan> some(Random random, int count, int countries) {
    double rate = random.nextDouble() * 0.6;
    return Stream.generate(
            () -> {
              String before = OUTCOMES.get(random.nextInt(3));
              BigDecimal fee = BigDecimal.valueOf(random.nextInt(10_000), 2);
              boolean edited = random.nextDouble() < rate;
              return new RandomLoan(
                  "C" + random.nextInt(1 + random.nextInt(countries)),
                  "P" + random.nextInt(1 + random.nextInt(3)),
                  random.nextInt(4) == 0 ? "HUF" : "EUR",
                  BigDecimal.valueOf(random.nextInt(1_000_000), 2),
                  before,
                  edited ? OUTCOMES.get(random.nextInt(3)) : before,
                  fee,
                  edited && random.nextBoolean() ? fee.add(BigDecimal.TEN) : fee,
                  random.nextInt(4) == 0 ? "" : OUTCOMES.get(random.nextInt(3)));
            })
        .limit(count)
        .toList();
  }

  boolean changed() {
    return !before.equals(after) || feeBefore.compareTo(feeAfter) != 0;
  }

  boolean isIn(JsonNode segment) {
    JsonNode by = segment.path("by");
    return by.path("country").asText(country).equals(country)
        && by.path("product").asText(product).equals(product);
  }

  /** Deals the loans out to so many tallies, and merges those in any order. */
  static ImpactReport report(List<RandomLoan> loans, int shards, Random random) {
    var plan = new ImpactPlan(SETTINGS);
    var tallies = new ArrayList<>(Stream.generate(ImpactTally::new).limit(shards).toList());
    loans.forEach(loan -> tallies.get(random.nextInt(shards)).add(plan.sample(loan.input())));
    while (tallies.size() > 1) {
      ImpactTally one = tallies.remove(random.nextInt(tallies.size()));
      tallies.get(random.nextInt(tallies.size())).merge(one.content());
    }
    var fees =
        new ImpactReport.Change("loans", "fee", "(number)", "up", 5, null, "", "", List.of());
    return new ImpactReport(plan, tallies.get(0), List.of(fees), ValueDisclosure.NONE, 0, 0);
  }

  private ImpactInput input() {
    return new ImpactInput(
        "loans",
        Json.object().put("outcome", before).put("fee", feeBefore),
        Json.object().put("outcome", after).put("fee", feeAfter),
        changed(),
        Json.object()
            .put("country", country)
            .put("product", product)
            .put("currency", currency)
            .put("amount", amount)
            .put("truth", truth),
        path -> MissingNode.getInstance(),
        MissingNode.getInstance(),
        Set.of("outcome", "fee"),
        key -> true,
        JsonNode::asText);
  }
}
