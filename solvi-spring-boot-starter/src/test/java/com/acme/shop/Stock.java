package com.acme.shop;

import jakarta.annotation.PostConstruct;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Listed in {@code solvi.watch}: it starts from the outside world, and answers differently. */
@Component
public class Stock {
  public record Low() {}

  @Autowired ApplicationEventPublisher events;

  private final AtomicInteger level = new AtomicInteger();

  @PostConstruct
  void connect() {
    Revision.is(Revision.NUMBER);
    ShopApplication.STARTED.incrementAndGet();
  }

  public void redeem(String voucher) {}

  public void put(int pieces) {}

  public int level(long id) {
    events.publishEvent(new Low());
    return level.incrementAndGet();
  }
}
