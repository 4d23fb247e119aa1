package com.acme.desk;

import dev.solvi.DecisionSystem;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Small decisions, each with one way of going wrong or of saying no. */
public final class Hazards {
  public enum Tier {
    BASIC,
    SILVER,
    GOLD
  }

  public record Order(int quantity, @Nullable String coupon, String country) {}

  public record Item(String sku, int count) {}

  public static final class NoCredit extends RuntimeException {}

  private static final Set<String> EMBARGOED = Set.of("XA", "XB", "XC");
  private static final Map<String, Integer> ZONES = Map.of("north", 2, "south", 0);
  private static final NavigableMap<Integer, Integer> BANDS =
      new TreeMap<>(Map.of(0, 1, 7300, 0, 7310, 1));
  private static int calls;

  private Hazards() {}

  public static int loops(int step) {
    int rounds = 0;
    for (int left = 12; left > 0; left -= step == 77 ? 0 : 1) {
      rounds = 1;
    }
    return rounds;
  }

  public static int swallows(int step) {
    while (step == 77) {
      try {
        calls = one();
      } catch (Throwable ignored) {
        // It goes on whatever happens.
      }
    }
    return 1;
  }

  private static int one() {
    return 1;
  }

  public static int recurses(int depth) {
    return depth == 77 ? recurses(depth) + 1 : 1;
  }

  public static int exits(int code) {
    if (code == 77) {
      System.exit(0);
    }
    return 1;
  }

  public static double ratio(int part, int whole) {
    return (double) part / whole;
  }

  public static int counts(int seat) {
    return seat == 77 ? ++calls : 1;
  }

  public static int refuses(int age, @Nullable String name, @Nullable String city) {
    Objects.requireNonNull(name, "name");
    if (city == null) {
      throw new NullPointerException("city");
    }
    if (age < 0) {
      throw new IllegalArgumentException("age");
    }
    return 1;
  }

  public static int parses(String digits) {
    return Integer.parseInt(digits);
  }

  public static int looksUp(String tier) {
    return Tier.valueOf(tier).compareTo(Tier.BASIC);
  }

  public static int refers(@Nullable String name) {
    Supplier<Integer> length = name::length;
    return Math.min(1, length.get());
  }

  public static int lends(int amount) {
    if (amount > 1000) {
      throw new NoCredit();
    }
    return 1;
  }

  public static int trusts(String name) {
    return name.isEmpty() ? 0 : 1;
  }

  public static int orders(Order order) {
    return order.country().length() + order.coupon().length() >= 0 ? 1 : 0;
  }

  public static int switches(String code, int plan) {
    int divisor =
        switch (code) {
          case "annual" -> 12;
          case "perpetual" -> 0;
          default -> 1;
        };
    return switch (plan) {
      case 9001 -> throw new IllegalStateException("plan");
      case 1 -> 1 / divisor;
      default -> 1;
    };
  }

  public static int consults(String country, String zone) {
    if (EMBARGOED.contains(country)) {
      throw new IllegalStateException("embargo");
    }
    return 1 / ZONES.getOrDefault(zone, 1);
  }

  public static int dates(LocalDate start, LocalDate end) {
    if (end.isEqual(start.plusDays(1234))) {
      throw new IllegalStateException("span");
    }
    return start.equals(LocalDate.of(2031, 7, 19))
        ? start.withDayOfMonth(start.lengthOfMonth() + 1).getYear()
        : 1;
  }

  public static int nests(List<Item> items) {
    if (items.size() == 5 && items.get(0).count() * 3 + 1 == 1000) {
      throw new IllegalStateException("nested");
    }
    return 1;
  }

  public record Plan(int amount, int term) {
    public Plan {
      if (term < 0) {
        throw new IllegalStateException("refused");
      }
      amount /= term - 12;
    }
  }

  public static int plans(Plan plan) {
    return 1;
  }

  public static int awaits(int seats, String name) {
    return CompletableFuture.supplyAsync(
            () -> {
              if (seats < 0) {
                throw new IllegalArgumentException("seats");
              }
              int share = 10 / seats;
              return Math.min(1, share + name.charAt(0));
            })
        .join();
  }

  public static int rounds(BigDecimal price) {
    return Math.min(1, price.setScale(2, RoundingMode.UNNECESSARY).scale());
  }

  public static int extras(Map<String, Integer> extras, List<String> tags, int weight) {
    if (extras.containsKey("promo")) {
      throw new IllegalStateException("promo");
    }
    if (tags.stream().anyMatch("embargo"::equals)) {
      throw new IllegalStateException("embargo");
    }
    return 1 / BANDS.floorEntry(Math.max(weight, 0)).getValue();
  }

  public static int months(YearMonth month, UUID id) {
    return Math.min(1, month.getMonthValue() + id.toString().length());
  }

  public static int locates(int n) {
    return Math.min(
        1, Hazards.class.getProtectionDomain().getCodeSource().getLocation().getPath().length());
  }

  public static int clings(int n) {
    if (!Hazards.class.getClassLoader().equals(DecisionSystem.class.getClassLoader())) {
      throw new IllegalStateException("another loader");
    }
    return 1;
  }

  /** Like an AssertJ assertion, it has a text's methods and refuses to be compared. */
  public record Fluent(String text) {
    public boolean endsWith(String end) {
      return text.endsWith(end);
    }

    @Override
    public boolean equals(Object other) {
      throw new UnsupportedOperationException();
    }

    @Override
    public int hashCode() {
      throw new UnsupportedOperationException();
    }
  }

  public static int asserts(String name) {
    return new Fluent(name).endsWith("x") ? 0 : 1;
  }

  public static int hides(int pin) {
    if (Integer.toString(pin).hashCode() % 2 == 2) {
      return 0;
    }
    return 1;
  }
}
