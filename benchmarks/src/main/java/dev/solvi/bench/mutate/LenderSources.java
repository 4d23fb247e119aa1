package dev.solvi.bench.mutate;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The main code of a generated lender: shared types and helpers, and a class for each product. */
final class LenderSources {
  /** By simple name, in the package {@code lender}. */
  static final Map<String, String> SHARED =
      Map.of(
          "Application",
          """
          public record Application(String product, int age, int score, int months, int arrears,
              BigDecimal amount, BigDecimal income, Tier tier, String country, LocalDate opened,
              boolean secured) {}
          """,
          "Offer",
          "public record Offer(Outcome outcome, int points, BigDecimal limit, BigDecimal fee) {}",
          "Outcome",
          "public enum Outcome { APPROVE, REFER, DECLINE }",
          "Product",
          "public interface Product { Offer decide(Application application); }",
          "Tier",
          """
          public enum Tier {
            BASIC(0), SILVER(5), GOLD(15);
            final int discount;
            Tier(int discount) { this.discount = discount; }
          }
          """,
          "Money",
          """
          public final class Money {
            private static final BigDecimal HUNDRED = new BigDecimal("100");
            public static BigDecimal percent(BigDecimal amount, int percent) {
              return cents(amount.multiply(BigDecimal.valueOf(percent)).divide(HUNDRED));
            }
            public static BigDecimal discounted(BigDecimal fee, Tier tier) {
              return fee.subtract(percent(fee, tier.discount));
            }
            public static BigDecimal cents(BigDecimal amount) {
              return amount.setScale(2, RoundingMode.HALF_UP);
            }
          }
          """,
          "Bands",
          """
          public final class Bands {
            public static int of(int value, int[] bounds) {
              int band = 0;
              for (int bound : bounds) {
                if (value >= bound) {
                  band++;
                }
              }
              return band;
            }
          }
          """);

  /** {@code <a..b>} stands for a number in that range, and {@code #} for the product's own. */
  private static final String PRODUCT =
      """
      public class Product# implements Product {
        private static final int MIN_AGE = <18..25>;
        private static final int[] SCORES = {<450..550>, <600..680>, <720..800>};
        private static final BigDecimal RATE = new BigDecimal("0.0<11..49>");
        private static final BigDecimal CAP = new BigDecimal("<20..45>000");
        private static final Set<String> COUNTRIES = Set.of("DE", "FR", "NL");
        private static final LocalDate LOYAL = LocalDate.of(<2016..2022>, <2..11>, <2..27>);

        record Terms(BigDecimal limit, BigDecimal fee) {}
      %s
        @Override
        public Offer decide(Application a) {
          if (!eligible(a)) {
            return new Offer(Outcome.DECLINE, 0, BigDecimal.ZERO, BigDecimal.ZERO);
          }
          int points = Bands.of(a.score(), SCORES) * <8..14> + history(a);
          Terms terms = terms(a, points);
          return new Offer(outcome(a, points, terms), points, terms.limit(), terms.fee());
        }

        private boolean eligible(Application a) {
          if (a.age() < MIN_AGE) {
            return false;
          }
          return COUNTRIES.contains(a.country());
        }

        private int history(Application a) {
          int points = <5..15>;
      %s    return points;
        }

        private Terms terms(Application a, int points) {
          BigDecimal limit = Money.percent(a.income(), %s).min(CAP);
          BigDecimal fee = Money.cents(a.amount().multiply(RATE));
          return new Terms(limit, Money.discounted(fee, a.tier()));
        }

        private Outcome outcome(Application a, int points, Terms terms) {
          if (points < <8..16>) {
            return Outcome.DECLINE;
          }
          if (a.amount().compareTo(terms.limit()) > 0) {
            return Outcome.REFER;
          }
          return Outcome.APPROVE;
        }
      }
      """;

  private static final String GRADE =
      """

        enum Grade {
          LOW(<15..25>), HIGH(<35..60>);
          final int share;
          Grade(int share) { this.share = share; }
        }
      """;

  /** Each product has five of these, in an order of its own. */
  private static final List<String> RULES =
      List.of(
          "if (a.arrears() > <0..2>) {\n  points -= a.arrears() * <2..5>;\n}",
          "if (a.months() <= <18..48>) {\n  points += <2..7>;\n}",
          "if (a.secured() && a.score() >= <500..700>) {\n  points += <3..9>;\n}",
          "if (a.opened().isBefore(LOYAL)) {\n  points += a.months() / <6..12>;\n}",
          "if (a.age() > <50..65> || a.months() > <55..70>) {\n  points -= <2..6>;\n}",
          "points += switch (a.tier()) {\n  case GOLD -> <6..9>;\n  case SILVER -> <2..5>;\n  default -> 0;\n};",
          "for (int year = 12; year < a.months(); year += 12) {\n  points--;\n}");

  private static final Pattern RANGE = Pattern.compile("<(\\d+)\\.\\.(\\d+)>");

  private LenderSources() {}

  /** Returns the class {@code ProductN}. Every fourth has an enum of its own. */
  static String product(int number, Random random) {
    var rules = new ArrayList<>(RULES);
    Collections.shuffle(rules, random);
    boolean graded = number % 4 == 0;
    String code =
        PRODUCT.formatted(
            graded ? GRADE : "",
            String.join("\n", rules.subList(0, 5)).indent(4),
            graded ? "(points > <22..32> ? Grade.HIGH : Grade.LOW).share" : "<10..25> + points");
    Matcher ranges = RANGE.matcher(code.replace("#", Integer.toString(number)));
    return ranges.replaceAll(
        range ->
            Integer.toString(
                random.nextInt(
                    Integer.parseInt(range.group(1)), Integer.parseInt(range.group(2)) + 1)));
  }

  /** Returns the class {@code Desk}, which builds all products and asks the one applied for. */
  static String desk(int products) {
    return """
        public class Desk {
          private final Map<String, Product> products = new HashMap<>();

          public Desk() {
            for (Product product : List.of(
        %s)) {
              products.put(product.getClass().getSimpleName(), product);
            }
          }

          public Offer decide(Application application) {
            return products.get(application.product()).decide(application);
          }
        }
        """
        .formatted(
            IntStream.range(0, products)
                .mapToObj(number -> "        new Product" + number + "()")
                .collect(joining(",\n")));
  }
}
