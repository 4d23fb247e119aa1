package dev.solvi.bench.orders;

import dev.solvi.bench.orders.OrderReview.Outcome;
import java.math.BigDecimal;

/** Calls the methods of {@link OrderReview} by hand, as a team without solvi would. */
public final class DirectReview {
  /** The answers to the catalog's two questions. */
  public record Answers(Outcome outcome, BigDecimal deposit) {}

  /** Is told each step's value, and the names that the step read. */
  public interface Listener {
    void step(String name, Object value, String... reads);
  }

  private static final OrderReview RULES = new OrderReview();

  private DirectReview() {}

  public static Answers of(Order order) {
    return of(order, (name, value, reads) -> {});
  }

  public static Answers of(Order order, Listener listener) {
    boolean deliverable = RULES.deliverable(order.country());
    listener.step("deliverable", deliverable, "country");
    boolean fewChargebacks = RULES.fewChargebacks(order.chargebacks());
    listener.step("fewChargebacks", fewChargebacks, "chargebacks");
    if (!deliverable || !fewChargebacks) {
      return new Answers(Outcome.REFUSE, BigDecimal.ZERO);
    }

    long tenureDays = RULES.tenureDays(order.customerSince(), order.orderedOn());
    listener.step("tenureDays", tenureDays, "customerSince", "orderedOn");
    BigDecimal subtotal = RULES.subtotal(order.unitPrice(), order.quantity());
    listener.step("subtotal", subtotal, "unitPrice", "quantity");
    int discountPercent = RULES.discountPercent(order.tier(), tenureDays);
    listener.step("discountPercent", discountPercent, "tier", "tenureDays");
    BigDecimal total = RULES.total(subtotal, discountPercent);
    listener.step("total", total, "subtotal", "discountPercent");
    BigDecimal exposure = RULES.exposure(total, order.openBalance());
    listener.step("exposure", exposure, "total", "openBalance");
    int risk = RULES.risk(order.fraudScore(), order.email(), order.addressVerified());
    listener.step("risk", risk, "fraudScore", "email", "addressVerified");
    boolean withinCredit = RULES.withinCredit(exposure, order.creditLimit());
    listener.step("withinCredit", withinCredit, "exposure", "creditLimit");
    boolean trusted = RULES.trusted(risk, tenureDays);
    listener.step("trusted", trusted, "risk", "tenureDays");

    Outcome outcome = RULES.outcome(withinCredit, trusted);
    listener.step("outcome", outcome, "withinCredit", "trusted");
    BigDecimal deposit = RULES.deposit(total, trusted);
    listener.step("deposit", deposit, "total", "trusted");
    return new Answers(outcome, deposit);
  }
}
