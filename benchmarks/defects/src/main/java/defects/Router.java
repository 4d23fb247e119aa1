package defects;

import java.util.Locale;

/** Defect: it knows one word for a refund. */
public final class Router {
  public static String queue(String message) {
    return message.toLowerCase(Locale.ROOT).contains("refund") ? "billing desk" : "front desk";
  }
}
