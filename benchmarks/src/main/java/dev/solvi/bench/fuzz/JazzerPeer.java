package dev.solvi.bench.fuzz;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.math.BigDecimal;

/** The fuzz target that a team would write for {@link Desk}. */
public final class JazzerPeer {
  static final String PLANTED = "planted";

  private static final boolean IS_PLANTED = Boolean.getBoolean(PLANTED);

  private JazzerPeer() {}

  public static void fuzzerTestOneInput(FuzzedDataProvider data) {
    BigDecimal amount = BigDecimal.valueOf(data.consumeLong(), 2);
    int term = data.consumeInt();
    int income = data.consumeInt();
    int debts = data.consumeInt();
    Desk.Channel channel = data.pickValue(Desk.Channel.values());
    String purpose = data.consumeRemainingAsString();
    if (!IS_PLANTED) {
      Desk.sound(amount, term, income, debts, purpose, channel);
      return;
    }
    try {
      Desk.planted(amount, term, income, debts, purpose, channel);
    } catch (IllegalStateException ignored) {
      // The stopwatch has it. Reporting it would cost Jazzer time that is not search.
    }
  }

  public static void fuzzerTearDown() {
    Stopwatch.save();
  }
}
