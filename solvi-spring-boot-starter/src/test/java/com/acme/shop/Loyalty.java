package com.acme.shop;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Listeners, which nothing injects. */
@Component
public class Loyalty implements ApplicationListener<Checkout.Closed> {
  public record Earned(int points) {}

  @Autowired Accounts accounts;
  @Autowired Stock stock;

  @Value("${shop.listener:0}")
  int edit;

  @EventListener(condition = "#sold.account() > 1")
  Earned earn(Checkout.Sold sold) {
    return new Earned((accounts.existsById(sold.account()) ? 1 : 0) + edit);
  }

  @Override
  public void onApplicationEvent(Checkout.Closed closed) {
    stock.put(edit);
  }

  @Component
  static class Receipts {
    @TransactionalEventListener
    void mail(Earned earned) {
      Revision.is(Revision.NUMBER);
    }
  }

  @Component
  static class Shortages {
    @EventListener
    void order(Stock.Low low) {
      Revision.is(Revision.NUMBER);
    }
  }
}
