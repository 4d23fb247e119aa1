package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A lender in three countries and two currencies, who has raised a threshold and a fee. */
abstract class ImpactFixture extends DiffFixture {
  static final ShopClass DESK =
      new ShopClass(
          "Desk",
          """
          public class Desk {
            public enum Outcome { APPROVE, REFER }
            public record Offer(Outcome outcome, BigDecimal fee) {}
            public Offer offer(int score, BigDecimal amount, String currency, String country) {
              return new Offer(score >= 620 ? Outcome.APPROVE : Outcome.REFER, BigDecimal.valueOf(score >= 700 ? 12 : 10));
            }
          }
          """);

  private static final String ROW = "2026-%s-01T12:00:00Z,%s,%s,%s,%s,%s,10,%s,%s\n";

  /**
   * Ten of DE's 40 and twenty of HU's 40 lose their approval, and the fee rises for ten of each
   * country.
   */
  @BeforeEach
  void writeTheExport() throws IOException {
    build(DESK);
    write(
        "log.csv",
        "time,score,amount,currency,country,answers.outcome,answers.fee,repaid,customer\n"
            + rows("DE", "EUR", 100, 10, 10, 10, 10)
            + rows("HU", "HUF", 40_000, 5, 20, 5, 10)
            + rows("AT", "EUR", 200, 10, 0, 10, 10));
  }

  /** Takes how many score 500, 610, 650 and 700. Of those at 610, six did not repay. */
  static String rows(String country, String currency, int amount, int... counts) {
    var rows = new StringBuilder();
    int[] scores = {500, 610, 650, 700};
    for (int band = 0; band < counts.length; band++) {
      for (int i = 0; i < counts[band]; i++) {
        String repaid = band == 0 ? "" : band == 1 && i < 6 ? "false" : "true";
        rows.append(
            ROW.formatted(
                band < 2 ? "03" : "04",
                scores[band],
                amount,
                currency,
                country,
                band == 0 ? "REFER" : "APPROVE",
                repaid,
                "MARKER-" + country + band + i));
      }
    }
    return rows.toString();
  }

  FinishedGoal impact(String... settings) throws IOException {
    return diff(
        "log.csv",
        Stream.concat(Stream.of("method=shop.Desk#offer"), Stream.of(settings))
            .toArray(String[]::new));
  }
}
