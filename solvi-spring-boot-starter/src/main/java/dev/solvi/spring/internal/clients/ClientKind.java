package dev.solvi.spring.internal.clients;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** The libraries' clients, known by name since any library may be missing. */
enum ClientKind {
  DATA_SOURCE("javax.sql.DataSource"),
  JDBC(
      "org.springframework.jdbc.core.JdbcOperations",
      "org.springframework.jdbc.core.namedparam.NamedParameterJdbcOperations",
      "org.springframework.jdbc.core.simple.JdbcClient",
      "org.springframework.jdbc.core.simple.AbstractJdbcInsert",
      "org.springframework.jdbc.core.simple.AbstractJdbcCall"),
  REST(
      "org.springframework.web.client.RestOperations",
      "org.springframework.web.client.RestClient",
      "org.springframework.web.client.RestClient$Builder",
      "org.springframework.boot.web.client.RestTemplateBuilder",
      "org.springframework.boot.restclient.RestTemplateBuilder"),
  WEB_CLIENT(
      "org.springframework.web.reactive.function.client.WebClient",
      "org.springframework.web.reactive.function.client.WebClient$Builder"),
  JDK_HTTP("java.net.http.HttpClient"),
  KAFKA("org.springframework.kafka.core.KafkaOperations"),
  RABBIT("org.springframework.amqp.core.AmqpTemplate"),
  JMS("org.springframework.jms.core.JmsOperations"),
  MAIL("org.springframework.mail.MailSender"),
  REDIS("org.springframework.data.redis.core.RedisOperations");

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> types;

  ClientKind(String... types) {
    this.types = List.of(types);
  }

  static @Nullable ClientKind of(Class<?> type) {
    for (ClientKind kind : values()) {
      if (kind.types.contains(type.getName())) {
        return kind;
      }
    }
    if (type.isArray() || ClassUtils.isPrimitiveOrWrapper(type)) {
      return null;
    }
    return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .flatMap(parent -> Stream.ofNullable(of(parent)))
        .findFirst()
        .orElse(null);
  }
}
