package dev.solvi.bench.orders;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Makes orders. A seed gives the same ones on every machine; about 5% fail a hard check. */
public final class Orders {
  private static final List<String> COUNTRIES = List.of("DE", "FR", "NL", "PL", "SE", "US");
  private static final List<Order.Tier> TIERS = List.of(Order.Tier.values());
  private static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);

  private Orders() {}

  /** Returns the first orders of the seed's sequence, made as they are read. */
  public static Stream<Order> of(long seed, int count) {
    var random = new Random(seed);
    return Stream.generate(() -> next(random)).limit(count);
  }

  private static Order next(Random random) {
    LocalDate orderedOn = FIRST_DAY.plusDays(random.nextInt(365));
    return new Order(
        "buyer"
            + random.nextInt(1_000_000)
            + (oneIn(10, random) ? "@temp.example" : "@shop.example"),
        oneIn(40, random) ? "AQ" : COUNTRIES.get(random.nextInt(COUNTRIES.size())),
        TIERS.get(random.nextInt(TIERS.size())),
        orderedOn.minusDays(random.nextInt(2000)),
        orderedOn,
        BigDecimal.valueOf(100 + random.nextInt(20_000), 2),
        1 + random.nextInt(40),
        BigDecimal.valueOf(100_000L * (2 + random.nextInt(14)), 2),
        BigDecimal.valueOf(random.nextInt(300_000), 2),
        oneIn(40, random) ? 3 : random.nextInt(2),
        !oneIn(5, random),
        random.nextInt(1000) / 1000.0);
  }

  private static boolean oneIn(int times, Random random) {
    return random.nextInt(times) == 0;
  }
}
