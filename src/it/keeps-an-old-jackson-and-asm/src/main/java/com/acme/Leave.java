package com.acme;

import dev.solvi.Catalog;
import dev.solvi.Fact;
import dev.solvi.Rule;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

@Catalog
public class Leave {
  @Fact
  long days(LocalDate start, Optional<LocalDate> end) {
    return ChronoUnit.DAYS.between(start, end.orElse(start)) + 1;
  }

  @Rule
  boolean approve(long days, int balance) {
    return days <= balance;
  }
}
