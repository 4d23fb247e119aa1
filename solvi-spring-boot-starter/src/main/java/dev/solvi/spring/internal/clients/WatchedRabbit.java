package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.internal.json.Json;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.amqp.core.Message;
import org.springframework.amqp.core.MessagePostProcessor;
import org.springframework.amqp.core.MessageProperties;
import org.springframework.amqp.rabbit.connection.ConnectionFactory;
import org.springframework.amqp.rabbit.connection.CorrelationData;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.core.env.Environment;

/** Watches the sends of a {@code RabbitTemplate}, with what their post-processors set. */
final class WatchedRabbit extends WatchedSender {
  private final RabbitTemplate real;

  private WatchedRabbit(WatchedClient client, Credentials credentials, RabbitTemplate real) {
    super(client, credentials);
    this.real = real;
  }

  static Object watch(Object real, WatchedClient client, Credentials credentials) {
    return Reflection.advised(real, new WatchedRabbit(client, credentials, (RabbitTemplate) real));
  }

  static Object supply(Environment environment) {
    var template =
        new RabbitTemplate(
            Reflection.proxy(
                ConnectionFactory.class,
                (proxy, method, arguments) -> Reflection.zero(method.getReturnType())));
    template.setExchange(environment.getProperty("spring.rabbitmq.template.exchange", ""));
    template.setRoutingKey(environment.getProperty("spring.rabbitmq.template.routing-key", ""));
    return template;
  }

  /** Its setter of the factory is final, so a call of that has reached only the proxy. */
  @Override
  public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
    Object proxy = ((ProxyMethodInvocation) invocation).getProxy();
    if (Reflection.get(proxy, "connectionFactory") instanceof ConnectionFactory other) {
      real.setConnectionFactory(other);
    }
    return super.invoke(invocation);
  }

  @Override
  boolean sends(Method method) {
    return method.getName().matches("send|convertAndSend|correlationConvertAndSend");
  }

  @Override
  @Nullable Object send(MethodInvocation invocation) throws Throwable {
    Object[] given = invocation.getArguments();
    List<Class<?>> types = List.of(invocation.getMethod().getParameterTypes());
    int names = types.lastIndexOf(String.class) + 1;
    String exchange = requireNonNullElse(names == 2 ? (String) given[0] : real.getExchange(), "");
    String key = names == 0 ? real.getRoutingKey() : (String) given[names - 1];
    Object payload = given[names];
    int at = types.indexOf(MessagePostProcessor.class);
    CorrelationData correlation =
        given[given.length - 1] instanceof CorrelationData data ? data : null;
    Map<String, Object> headers = payload instanceof Message own ? settings(own) : new HashMap<>();
    WatchedClient.Live<@Nullable Object> live = invocation::proceed;
    if (at >= 0 && given[at] instanceof MessagePostProcessor processor) {
      // A build may lack the converter, and what the converter sets is not compared.
      Message message =
          payload instanceof Message own
              ? own
              : client.isOffline()
                  ? new Message(new byte[0], new MessageProperties())
                  : real.getMessageConverter().toMessage(payload, new MessageProperties());
      Map<String, Object> before = settings(message);
      byte[] body = message.getBody();
      Message processed = processor.postProcessMessage(message, correlation, exchange, key);
      live =
          () -> {
            real.send(exchange, key, processed, correlation);
            return null;
          };
      if (!Arrays.equals(body, processed.getBody())) {
        return client.unrecorded("a post-processor that replaces a message's body", live);
      }
      Map<String, Object> after = settings(processed);
      after.entrySet().removeAll(before.entrySet());
      headers.putAll(after);
    }
    ClientCall<@Nullable Object> call =
        call(
            exchange, key, payload instanceof Message own ? own.getBody() : payload, headers, live);
    call.record(Json::object);
    if (!call.isLive() && correlation != null) {
      correlation.getFuture().complete(new CorrelationData.Confirm(true, null));
    }
    return null;
  }

  private static Map<String, Object> settings(Message message) {
    MessageProperties properties = message.getMessageProperties();
    var settings = new HashMap<String, Object>(properties.getHeaders());
    settings.put("messageId", properties.getMessageId());
    settings.put("type", properties.getType());
    settings.put("replyTo", properties.getReplyTo());
    settings.put("expiration", properties.getExpiration());
    settings.put("priority", properties.getPriority());
    settings.put("deliveryMode", properties.getDeliveryMode());
    settings.values().removeIf(Objects::isNull);
    return settings;
  }
}
