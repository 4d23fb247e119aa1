package com.acme.shop;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** A service that needs to be put together, and the means of doing so. */
public final class Till implements Checkout {
  public static final AtomicInteger BUILT = new AtomicInteger();

  public static final class Basket {
    public int itemCount;
  }

  public record Receipt(int grandTotal, Set<String> taxCodes) {}

  private final int price;
  private final Clock clock;

  Till(int price, Clock clock) {
    this.price = price;
    this.clock = clock;
  }

  static Till create(Clock clock) {
    BUILT.incrementAndGet();
    return new Till(3, clock);
  }

  @SuppressWarnings("DoNotCallSuggester") // a case file calls it
  static Till broken() {
    throw new IllegalStateException("no database");
  }

  static ObjectMapper mapper() {
    return new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
  }

  @Override
  public int charge(int items, int discount) {
    return items * price - discount;
  }

  public Receipt receipt(Basket basket) {
    return new Receipt(basket.itemCount * price, Set.of("A", "B"));
  }

  public int year() {
    return LocalDate.now(clock).getYear();
  }
}
