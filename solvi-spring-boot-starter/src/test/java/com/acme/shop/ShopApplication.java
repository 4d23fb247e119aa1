package com.acme.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Bean;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.http.MediaType;
import org.springframework.mock.http.client.MockClientHttpResponse;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.util.AntPathMatcher;
import org.springframework.util.PathMatcher;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

/** A service with a database, which uses each way out that the starter watches. */
@SpringBootApplication
@EnableJpaRepositories
@EnableAsync
@EnableCaching
@EnableScheduling
public class ShopApplication {
  /** Counts what only production may start. */
  public static final AtomicInteger STARTED = new AtomicInteger();

  public interface Carrier {
    @GetExchange("/rates/{zone}")
    int rate(@PathVariable int zone);

    default int returnRate(int zone) {
      return rate(zone) + rate(0);
    }
  }

  @Bean
  Carrier carrier() {
    RestClient http =
        RestClient.builder()
            .requestInterceptor(
                (request, body, neverSent) -> {
                  int zone = Integer.parseInt(request.getURI().getPath().replaceAll("\\D", ""));
                  var reply =
                      new MockClientHttpResponse(String.valueOf(5 + zone).getBytes(UTF_8), 200);
                  reply.getHeaders().setContentType(MediaType.APPLICATION_JSON);
                  return reply;
                })
            .build();
    return HttpServiceProxyFactory.builderFor(RestClientAdapter.create(http))
        .build()
        .createClient(Carrier.class);
  }

  @Bean
  ThreadPoolTaskExecutor taskExecutor() {
    return new ThreadPoolTaskExecutor();
  }

  /** A library's object, which might connect as it is created. */
  @Bean
  PathMatcher paths() {
    STARTED.incrementAndGet();
    return new AntPathMatcher();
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
