package com.acme.shop;

import com.fasterxml.jackson.annotation.JsonFormat;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.time.LocalDate;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.cache.CacheManager;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpStatus;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionAspectSupport;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.PathMatcher;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.ResponseStatus;

/** Each method is recorded. A test edits the code by a property under {@code shop}. */
@Service
public class Checkout {
  public record Sold(long account, int price) {}

  public record Delivery(int zone, List<Slot> slots) {}

  public record Slot(@JsonFormat(pattern = "uuuu-MM-dd") LocalDate day) {}

  @ResponseStatus(HttpStatus.CONFLICT)
  public static class SoldOut extends RuntimeException {}

  public static class Replies {
    @ExceptionHandler
    @ResponseStatus(HttpStatus.NOT_FOUND)
    void noSuchZone(NoSuchElementException thrown) {}
  }

  public static class Closed extends ApplicationEvent {
    Closed(Object source) {
      super(source);
    }
  }

  @Autowired Accounts accounts;
  @Autowired Purchases purchases;
  @Autowired ShopApplication.Carrier carrier;
  @Autowired Till till;
  @Autowired Stock stock;
  @Autowired Fees fees;
  @Autowired ApplicationEventPublisher events;
  @Autowired TransactionTemplate transactions;
  @Autowired ThreadPoolTaskExecutor pool;
  @Autowired CacheManager caches;
  @Autowired PathMatcher paths;
  @PersistenceContext EntityManager entities;

  @Value("${shop.edit:0}")
  int edit;

  private final Executor ownThreads = Executors.newCachedThreadPool();

  @Transactional
  public long buy(long id, int price) {
    Account account = accounts.findById(id).orElseThrow();
    int spent = account.purchases.stream().mapToInt(purchase -> purchase.price).sum();
    account.balance -= price + spent / 10;
    return purchases.save(new Purchase(account, price + edit)).id;
  }

  public boolean isRich(long id) {
    return accounts.balanceOf(id) > 250 + 100 * edit;
  }

  public int shipping(int zone) {
    return carrier.returnRate(zone) + (edit > 0 && paths.match("/*", "/a") ? 1 : 0);
  }

  public void announce(long id) {
    events.publishEvent(new Sold(id, 7 + edit));
    events.publishEvent(new Closed(this));
  }

  public int queried(long id) {
    List<Purchase> found =
        entities
            .createQuery("select p from Purchase p where p.account.id = :id", Purchase.class)
            .setParameter("id", id)
            .setMaxResults(1 + edit)
            .getResultList();
    return found.size() + entities.find(Account.class, id).balance;
  }

  public int charged(long id) {
    Account account = till.charge(id, 1 + edit);
    return account.version * 100 + account.updates;
  }

  public void tried(long id) {
    transactions.executeWithoutResult(
        status -> {
          accounts.findById(id).orElseThrow().balance++;
          if (edit == 0) {
            status.setRollbackOnly();
          }
        });
  }

  @Transactional
  public void marked(long id) {
    if (edit == 0) {
      TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
    }
  }

  public int cached(long id) {
    return till.limit(id % 2 + 1);
  }

  public int elsewhere(long id) {
    till.noteLater(id);
    return till.balanceLater(id).join()
        + pool.submitCompletable(() -> accounts.balanceOf(1)).join()
        + CompletableFuture.supplyAsync(() -> accounts.balanceOf(2), ownThreads).join();
  }

  public Delivery delivery(int zone) {
    return switch (zone) {
      case 1 -> new Delivery(zone, List.of(new Slot(LocalDate.of(2026, 3, 2))));
      case 2 -> throw new SoldOut();
      default -> throw new NoSuchElementException();
    };
  }

  public int fee() {
    return fees.total();
  }

  public int special() {
    return purchases.countSpecial() + purchases.large().size();
  }

  @Transactional
  public void confirm(long id) {
    int pieces = 5 + edit;
    AfterCommit.run(
        () -> {
          Revision.is(Revision.NUMBER);
          stock.put(pieces);
        });
  }

  public void strayed(String voucher) throws InterruptedException {
    if (edit == 0) {
      // Unlike join, this wait never runs the task itself.
      var done = new CountDownLatch(1);
      ForkJoinPool.commonPool()
          .execute(
              () -> {
                stock.redeem(voucher);
                done.countDown();
              });
      done.await();
    }
  }

  public int stocked(long id) {
    return stock.level(id) + edit;
  }

  public int unwatched(long id) {
    try {
      return edit == 0 ? 0 : caches.getCacheNames().size();
    } catch (RuntimeException e) {
      return 0;
    }
  }
}
