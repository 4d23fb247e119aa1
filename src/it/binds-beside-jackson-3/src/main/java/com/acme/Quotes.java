package com.acme;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.math.BigDecimal;
import java.time.LocalDate;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

public class Quotes {
  public record Order(
      @JsonProperty("qty") int quantity, BigDecimal unitPrice, LocalDate placedOn) {}

  public record Quote(BigDecimal totalPrice, LocalDate validUntil) {}

  public static Quote quote(Order order) {
    return new Quote(
        order.unitPrice().multiply(BigDecimal.valueOf(order.quantity())),
        order.placedOn().plusDays(14));
  }

  /** Writes names with dots, which solvi's own loose matching would not accept. */
  public static JsonMapper mapper() {
    return JsonMapper.builder()
        .propertyNamingStrategy(PropertyNamingStrategies.LOWER_DOT_CASE)
        .build();
  }
}
