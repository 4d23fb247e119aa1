package com.acme.leave;

import dev.solvi.Catalog;
import dev.solvi.DecisionSystem;
import dev.solvi.Fact;
import dev.solvi.Rule;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

@Catalog
public class Leave {
  record Request(LocalDate start, LocalDate end) {}

  @Fact
  long days(LocalDate start, LocalDate end) {
    return ChronoUnit.DAYS.between(start, end) + 1;
  }

  @Rule
  String approver(long days) {
    return days > 5 ? "manager" : "nobody";
  }

  /** Decides as production does, on the module path. */
  public static void main(String[] arguments) {
    var request = new Request(LocalDate.of(2026, 10, 19), LocalDate.of(2026, 10, 30));
    var response = DecisionSystem.of(new Leave()).ask(request);
    System.out.println(Leave.class.getModule() + ": " + response.answer("approver").value());
    System.out.println(response.trace().fingerprints().parts().keySet());
  }
}
