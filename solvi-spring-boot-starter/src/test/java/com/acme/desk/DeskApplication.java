package com.acme.desk;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.beans.factory.config.CustomScopeConfigurer;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Profile;
import org.springframework.context.support.SimpleThreadScope;

/** A service without a database, which is wired in each way that Spring has. */
@SpringBootApplication(
    excludeName = "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration")
@ConfigurationPropertiesScan
public class DeskApplication {
  public interface Surcharge {
    int on(int amount);
  }

  @Bean
  Clock clock(@Value("${desk.zone:Pacific/Auckland}") ZoneId zone) {
    return Clock.fixed(Instant.parse("2025-03-01T13:00:00Z"), zone);
  }

  @Bean
  static CustomScopeConfigurer requestsAreThreads() {
    var scopes = new CustomScopeConfigurer();
    scopes.addScope("request", new SimpleThreadScope());
    return scopes;
  }

  @Bean
  Surcharge tithe() {
    return amount -> amount / 10;
  }

  @Bean
  @Profile("eu")
  Surcharge levy() {
    return amount -> 3;
  }

  @Bean
  @ConditionalOnProperty("desk.stamp")
  Surcharge stamp() {
    return amount -> 1;
  }
}
