package com.acme.payout;

import java.time.Duration;
import org.apache.kafka.clients.producer.MockProducer;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.core.ProducerFactory;

/** A service that uses JDBC, HTTP and Kafka directly. */
@SpringBootApplication(
    excludeName = {
      "org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration",
      "org.springframework.boot.autoconfigure.data.jpa.JpaRepositoriesAutoConfiguration"
    })
public class PayoutApplication {
  @Bean
  ProducerFactory<Object, Object> producers() {
    return () ->
        new MockProducer<>(true, null, (topic, key) -> new byte[0], (topic, value) -> new byte[0]) {
          @Override
          public void close(Duration timeout) {}
        };
  }
}
