package com.acme.desk;

import org.springframework.stereotype.Component;
import org.springframework.web.context.annotation.RequestScope;

/** What a filter would note of the present request. */
@Component
@RequestScope
public class Caller {
  private int discount;

  public int discount() {
    return discount;
  }

  public void setDiscount(int discount) {
    this.discount = discount;
  }
}
