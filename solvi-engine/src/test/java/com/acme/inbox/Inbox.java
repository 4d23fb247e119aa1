package com.acme.inbox;

import dev.solvi.Catalog;
import dev.solvi.Fact;
import dev.solvi.Rule;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Subjects for corpora. */
public final class Inbox {
  public enum Route {
    ACCEPT_PRICE,
    CALLBACK,
    HUMAN
  }

  public record Ticket(Route route, long serial) {}

  public record Line(String note, int count) {}

  private static long serial;

  private Inbox() {}

  public static Route route(String text) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException("nothing was said");
    }
    if (text.startsWith("yes")) {
      return Route.ACCEPT_PRICE;
    }
    return text.startsWith("call") ? Route.CALLBACK : Route.HUMAN;
  }

  public static Ticket ticket(String text) {
    return new Ticket(route(text), serial++);
  }

  /** Answers with its input, so that a report shows what a perturbation made of that. */
  public static String echo(Map<String, Object> state) {
    return String.valueOf(state);
  }

  public static int total(List<Line> lines) {
    return lines.stream().mapToInt(Line::count).sum();
  }

  static String polite(String text) {
    return text.startsWith("call") ? "please " + text : text;
  }

  static Map<String, Object> agreeing(Map<String, Object> state) {
    return Map.of("text", "yes, " + state.get("text"));
  }

  static String broken(String text) {
    return Optional.of(text).filter(String::isEmpty).orElseThrow(IllegalStateException::new);
  }

  /** Reads a clock and an external fact. */
  @Catalog(name = "triage")
  public static final class Triage {
    @Fact(external = true)
    int spend(String customer) {
      return customer.length() * 100;
    }

    @Rule
    Route route(int spend, Clock clock) {
      return spend > 400 && LocalDate.now(clock).getYear() == 2026 ? Route.CALLBACK : Route.HUMAN;
    }
  }
}
