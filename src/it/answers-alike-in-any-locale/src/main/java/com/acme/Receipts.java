package com.acme;

import java.time.Instant;
import java.time.ZoneId;

/** Leans on the default locale and time zone, as code often does by accident. */
public class Receipts {
  public enum Kind {
    INVOICE,
    CREDIT
  }

  public static String line(Kind kind, String title, double amount, Instant at) {
    return String.format(
        "%s %s %,.2f %s",
        kind, title.toUpperCase(), amount, at.atZone(ZoneId.systemDefault()).toLocalDate());
  }
}
