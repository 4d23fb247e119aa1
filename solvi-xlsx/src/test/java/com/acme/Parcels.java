package com.acme;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;

/** A small tariff with inputs and answers of the types that a spreadsheet has. */
public final class Parcels {
  public record Parcel(
      String zip, BigDecimal weight, BigDecimal discount, LocalDate sent, boolean express) {}

  public record Quote(BigDecimal fee, LocalDate due) {}

  private Parcels() {}

  public static Quote quote(Parcel parcel) {
    if (parcel.zip().equals("420")) {
      throw new IllegalArgumentException("the zip code has lost its zeros");
    }
    BigDecimal fee =
        parcel
            .weight()
            .multiply(BigDecimal.valueOf(3))
            .multiply(BigDecimal.ONE.subtract(parcel.discount()));
    return new Quote(
        fee.setScale(2, RoundingMode.HALF_UP), parcel.sent().plusDays(parcel.express() ? 1 : 3));
  }

  public static int twice(int n) {
    return 2 * n;
  }
}
