package com.acme.shop;

import jakarta.annotation.PostConstruct;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.stereotype.Component;

/** Listed in {@code solvi.watch}: it starts from the outside world, and answers differently. */
@Component
public class Stock {
  private final AtomicInteger level = new AtomicInteger();

  @PostConstruct
  void connect() {
    ShopApplication.STARTED.incrementAndGet();
  }

  public int level(long id) {
    return level.incrementAndGet();
  }
}
