package com.acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;

class PriceTest {
  @Test
  void rounds() {
    assertEquals(new BigDecimal("2.35"), Price.round(new BigDecimal("2.345")));
  }
}
