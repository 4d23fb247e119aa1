package com.acme;

import java.math.BigDecimal;

public class Fees {
  public enum Route {
    ACCEPT,
    REFER
  }

  public record Quote(Route route, BigDecimal fee) {}

  public static Quote quote(int id, int score, String note) {
    if (score >= 680 && !note.contains("disputed")) {
      return new Quote(Route.ACCEPT, new BigDecimal("10.00"));
    }
    return new Quote(Route.REFER, new BigDecimal("25.00"));
  }
}
