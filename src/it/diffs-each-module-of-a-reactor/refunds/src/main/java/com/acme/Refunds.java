package com.acme;

import dev.solvi.Catalog;
import dev.solvi.Check;
import dev.solvi.Rule;

@Catalog(name = "refunds")
public class Refunds {
  @Check
  boolean inTime(int days) {
    return days <= 30;
  }

  @Rule
  boolean refund(boolean inTime) {
    return inTime;
  }
}
