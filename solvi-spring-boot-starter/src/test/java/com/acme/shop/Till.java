package com.acme.shop;

import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.scheduling.annotation.Async;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
public class Till {
  @Autowired Accounts accounts;
  @Autowired Purchases purchases;

  @Value("${shop.edit:0}")
  int edit;

  @Transactional
  public Account charge(long id, int amount) {
    Account account = accounts.findById(id).orElseThrow();
    account.balance -= amount;
    return account;
  }

  @Cacheable("limits")
  public int limit(long id) {
    return accounts.balanceOf(id) / 2 + edit;
  }

  @Async
  public CompletableFuture<Integer> balanceLater(long id) {
    return CompletableFuture.completedFuture(accounts.balanceOf(id));
  }

  @Async
  public void noteLater(long id) {
    purchases.save(new Purchase(null, edit));
    throw new IllegalStateException("which no caller sees");
  }
}
