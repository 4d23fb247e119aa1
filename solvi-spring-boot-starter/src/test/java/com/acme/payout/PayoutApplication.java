package com.acme.payout;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.Serializer;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.ProducerFactory;

/** A service that uses JDBC, HTTP and Kafka directly. */
@SpringBootApplication(
    excludeName = {
      "org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration",
      "org.springframework.boot.autoconfigure.data.jpa.JpaRepositoriesAutoConfiguration"
    })
public class PayoutApplication {
  public static class Wire implements Serializer<Object> {
    @Override
    public byte[] serialize(String topic, Object value) {
      return "version 1".getBytes(StandardCharsets.UTF_8);
    }
  }

  @Bean
  ProducerFactory<Object, Object> producers() {
    return new DefaultKafkaProducerFactory<>(Map.of("value.serializer", Wire.class.getName())) {
      @Override
      public Producer<Object, Object> createProducer() {
        return new MockProducer<>(true, null, (topic, key) -> new byte[0], new Wire()) {
          @Override
          public void close(Duration timeout) {}
        };
      }
    };
  }
}
