package dev.solvi.spring.internal.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.aopalliance.intercept.MethodInvocation;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.kafka.core.KafkaProducerException;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.support.KafkaHeaders;
import org.springframework.kafka.support.SendResult;
import org.springframework.messaging.Message;

/** Watches the sends of a {@code KafkaTemplate}. */
final class WatchedKafka extends WatchedSender {
  private final KafkaTemplate<?, ?> real;

  private WatchedKafka(WatchedClient client, Credentials credentials, KafkaTemplate<?, ?> real) {
    super(client, credentials);
    this.real = real;
  }

  static Object watch(Object real, WatchedClient client, Credentials credentials) {
    return Reflection.advised(
        real, new WatchedKafka(client, credentials, (KafkaTemplate<?, ?>) real));
  }

  static Object supply(Environment environment) {
    var template =
        new KafkaTemplate<Object, Object>(
            () -> {
              throw new IllegalStateException("A build has no Kafka");
            });
    Optional.ofNullable(environment.getProperty("spring.kafka.template.default-topic"))
        .ifPresent(template::setDefaultTopic);
    return template;
  }

  @Override
  boolean sends(Method method) {
    return method.getName().matches("send(Default)?");
  }

  @Override
  @Nullable Object send(MethodInvocation invocation) throws Throwable {
    var headers = new HashMap<String, Object>();
    ProducerRecord<?, ?> sent;
    try {
      sent = recordOf(invocation, headers);
    } catch (RuntimeException e) {
      return unrecorded(invocation); // the template refuses it in its own words
    }
    if (sent.partition() != null) {
      headers.put(KafkaHeaders.PARTITION, sent.partition());
    }
    ClientCall<@Nullable Object> call =
        call(sent.topic(), sent.key(), sent.value(), headers, invocation::proceed);
    if (!call.isLive()) {
      return recorded(call.recorded(client), sent);
    }
    var result = (CompletableFuture<?>) requireNonNull(call.result());
    var unused =
        result.whenComplete(
            (value, failure) ->
                call.record(
                    () ->
                        failure == null
                            ? reply((SendResult<?, ?>) value)
                            : Json.object().put("error", "the send failed")));
    return CarriedFutures.of(result, failure -> {});
  }

  private ProducerRecord<?, ?> recordOf(MethodInvocation invocation, Map<String, Object> headers) {
    Object[] given = invocation.getArguments();
    boolean toDefault = invocation.getMethod().getName().equals("sendDefault");
    if (toDefault || given.length > 1) {
      int last = given.length - 1;
      int first = toDefault ? 0 : 1;
      return new ProducerRecord<>(
          toDefault ? real.getDefaultTopic() : (String) given[0],
          last - first >= 2 ? (Integer) given[first] : null,
          last > first ? given[last - 1] : null,
          given[last]);
    } else if (given[0] instanceof Message<?> message) {
      headers.putAll(message.getHeaders());
      headers.remove("id");
      Object topic =
          requireNonNullElse(
              headers.remove(KafkaHeaders.TOPIC), String.valueOf(real.getDefaultTopic()));
      return new ProducerRecord<>(
          topic instanceof byte[] bytes ? new String(bytes, UTF_8) : topic.toString(),
          headers.remove(KafkaHeaders.KEY),
          message.getPayload());
    }
    var whole = (ProducerRecord<?, ?>) given[0];
    whole.headers().forEach(header -> headers.put(header.key(), header.value()));
    return whole;
  }

  private static ObjectNode reply(SendResult<?, ?> result) {
    RecordMetadata at = result.getRecordMetadata();
    return Json.object().put("partition", at.partition()).put("offset", at.offset());
  }

  private static CompletableFuture<?> recorded(JsonNode reply, ProducerRecord<?, ?> sent) {
    if (reply.has("error")) {
      return CompletableFuture.failedFuture(
          new KafkaProducerException(
              sent, "Failed to send", new KafkaException(reply.get("error").asText())));
    }
    var partition = new TopicPartition(sent.topic(), reply.path("partition").asInt());
    return CompletableFuture.completedFuture(
        new SendResult<>(
            sent, new RecordMetadata(partition, reply.path("offset").asLong(), 0, -1, -1, -1)));
  }
}
