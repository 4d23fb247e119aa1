package defects;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class TicketsTest {
  // can pass; inputs: 4
  @Test
  void numbersFromOne() {
    assertTrue(Tickets.lastOf(4) <= 4);
  }
}
