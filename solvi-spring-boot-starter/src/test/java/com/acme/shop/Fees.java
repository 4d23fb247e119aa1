package com.acme.shop;

import jakarta.annotation.PostConstruct;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** A registry, with rules that nothing injects. */
@Component
public class Fees {
  private final List<Integer> all = new ArrayList<>();

  private boolean ready;

  @EventListener(ContextRefreshedEvent.class)
  void start() {
    ready = true;
  }

  boolean isReady() {
    return ready;
  }

  void register(int fee) {
    all.add(fee);
  }

  int total() {
    return all.stream().mapToInt(fee -> fee).sum();
  }

  /** What it keeps is no decision's concern. */
  @Component
  static class Census implements BeanPostProcessor {
    final Set<String> names = new HashSet<>();

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
      names.add(name);
      return bean;
    }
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
