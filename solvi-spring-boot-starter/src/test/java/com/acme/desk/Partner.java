package com.acme.desk;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Only production's environment has its variables. */
@Component
public class Partner {
  private final int margin;

  Partner(@Value("${PARTNER_MARGIN}") int margin, @Value("${PARTNER_API_KEY}") String key) {
    this.margin = margin;
  }

  public int margin() {
    return margin;
  }
}
