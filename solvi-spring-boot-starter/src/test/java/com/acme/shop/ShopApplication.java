package com.acme.shop;

import java.util.concurrent.atomic.AtomicInteger;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Bean;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.service.annotation.GetExchange;

/** A service with a database, which uses each way out that the starter watches. */
@SpringBootApplication
@EnableJpaRepositories
@EnableAsync
@EnableCaching
@EnableScheduling
public class ShopApplication {
  /** Counts what only production may start. */
  public static final AtomicInteger STARTED = new AtomicInteger();

  /** As an HTTP interface is: a framework's proxy with no code of the project behind it. */
  public interface Carrier {
    @GetExchange("/rates/{zone}")
    int rate(@PathVariable int zone);

    default int returnRate(int zone) {
      return rate(zone) + rate(0);
    }
  }

  @Bean
  Carrier carrier() {
    return ProxyFactory.getProxy(
        Carrier.class, (MethodInterceptor) call -> 5 + (int) call.getArguments()[0]);
  }

  @Bean
  ThreadPoolTaskExecutor taskExecutor() {
    return new ThreadPoolTaskExecutor();
  }

  @Bean
  CommandLineRunner seed(Accounts accounts, Purchases purchases) {
    return arguments -> {
      STARTED.incrementAndGet();
      for (long id = 1; id <= 4; id++) {
        Account account = accounts.save(new Account(id, 100 * (int) id));
        purchases.save(new Purchase(account, 10 * (int) id));
      }
    };
  }

  @Scheduled(fixedDelay = 3_600_000)
  void tidy() {
    STARTED.incrementAndGet();
  }
}
