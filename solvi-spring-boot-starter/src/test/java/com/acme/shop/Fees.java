package com.acme.shop;

import jakarta.annotation.PostConstruct;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** A registry, with rules that nothing injects. */
@Component
public class Fees {
  private final List<Integer> all = new ArrayList<>();

  void register(int fee) {
    all.add(fee);
  }

  int total() {
    return all.stream().mapToInt(fee -> fee).sum();
  }

  @Component
  static class Handling {
    Handling(Fees fees) {
      fees.register(2);
    }
  }

  @Component
  @ConditionalOnProperty("shop.packing")
  static class Packing {
    @Autowired Fees fees;

    @PostConstruct
    void join() {
      fees.register(1);
    }
  }

  @Component
  @ConditionalOnProperty("shop.late")
  static class Late implements CommandLineRunner {
    @Autowired Fees fees;

    @Override
    public void run(String... arguments) {
      fees.register(1);
    }
  }
}
