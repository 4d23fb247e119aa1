package dev.solvi.spring.internal.clients;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.core.MessageCreator;
import org.springframework.jms.core.MessagePostProcessor;

/**
 * Watches the sends of a {@code JmsTemplate}. A callback needs a session's message, so production
 * notes such a send once it is made, and a build gives the callback a message of its own.
 */
final class WatchedJms extends WatchedSender {
  /** What a callback has made of a message. */
  private static final class Contents {
    final Map<String, Object> headers = new HashMap<>();
    @Nullable Object payload;
    boolean known = true;
  }

  private final JmsTemplate real;

  private WatchedJms(WatchedClient client, Credentials credentials, JmsTemplate real) {
    super(client, credentials);
    this.real = real;
  }

  static Object watch(Object real, WatchedClient client, Credentials credentials) {
    return Reflection.advised(real, new WatchedJms(client, credentials, (JmsTemplate) real));
  }

  static Object supply(Environment environment) {
    var template =
        new JmsTemplate(
            Reflection.proxy(
                ConnectionFactory.class,
                (proxy, method, arguments) -> {
                  throw new IllegalStateException("A build has no JMS broker");
                }));
    template.setDefaultDestinationName(
        environment.getProperty("spring.jms.template.default-destination"));
    return template;
  }

  @Override
  boolean sends(Method method) {
    return method.getName().matches("send|convertAndSend");
  }

  @Override
  @Nullable Object send(MethodInvocation invocation) throws Throwable {
    Object[] given = invocation.getArguments();
    Class<?>[] types = invocation.getMethod().getParameterTypes();
    boolean addressed = types[0] != Object.class && types[0] != MessageCreator.class;
    Object usual =
        real.getDefaultDestination() != null
            ? real.getDefaultDestination()
            : real.getDefaultDestinationName();
    String destination = nameOf(addressed ? given[0] : usual);
    int last = given.length - 1;
    var contents = new Contents();
    contents.payload = given[addressed ? 1 : 0];
    WatchedClient.Live<@Nullable Object> live = invocation::proceed;
    if (types[last] != Object.class) {
      given[last] = noting(given[last], contents);
      if (!client.isOffline()) {
        live = madeNow(invocation);
      } else if (given[last] instanceof MessageCreator creator) {
        creator.createMessage(PlainJms.session(client));
      } else {
        ((MessagePostProcessor) given[last])
            .postProcessMessage(PlainJms.message(Message.class, client));
      }
    }
    if (!contents.known) {
      return client.unrecorded(
          "a JMS message of bytes or a stream, or one that was never made", live);
    }
    callAndEnd(destination, null, contents.payload, contents.headers, live);
    return null;
  }

  /** Sends, and returns what gives the outcome again. */
  private static WatchedClient.Live<@Nullable Object> madeNow(MethodInvocation invocation)
      throws Throwable {
    try {
      invocation.proceed();
      return () -> null;
    } catch (RuntimeException e) {
      return () -> {
        throw e;
      };
    }
  }

  private static Object noting(Object callback, Contents contents) {
    contents.known = false;
    if (callback instanceof MessageCreator creator) {
      return (MessageCreator)
          session -> {
            Message message = creator.createMessage(session);
            contents.known = read(message, contents.headers) && readPayload(message, contents);
            return message;
          };
    }
    return (MessagePostProcessor)
        message -> {
          var before = new HashMap<String, Object>();
          boolean readable = read(message, before);
          Message processed = ((MessagePostProcessor) callback).postProcessMessage(message);
          contents.known = readable && read(processed, contents.headers);
          contents.headers.entrySet().removeAll(before.entrySet());
          return processed;
        };
  }

  private static boolean read(Message message, Map<String, Object> headers) {
    try {
      java.util.Enumeration<?> names = message.getPropertyNames();
      for (Object name : Collections.list(names)) {
        headers.put(name.toString(), message.getObjectProperty(name.toString()));
      }
      headers.put("JMSType", message.getJMSType());
      headers.put(
          "JMSReplyTo", message.getJMSReplyTo() == null ? null : nameOf(message.getJMSReplyTo()));
      headers.values().removeIf(Objects::isNull);
      return true;
    } catch (JMSException | RuntimeException e) {
      return false;
    }
  }

  private static boolean readPayload(Message message, Contents contents) {
    try {
      if (message instanceof TextMessage text) {
        contents.payload = text.getText();
      } else if (message instanceof ObjectMessage object) {
        contents.payload = object.getObject();
      } else if (message instanceof MapMessage map) {
        var entries = new TreeMap<String, Object>();
        java.util.Enumeration<?> names = map.getMapNames();
        for (Object name : Collections.list(names)) {
          entries.put(name.toString(), map.getObject(name.toString()));
        }
        contents.payload = entries;
      } else {
        return false;
      }
      return true;
    } catch (JMSException | RuntimeException e) {
      return false;
    }
  }

  private static String nameOf(@Nullable Object destination) {
    try {
      return destination instanceof Queue queue
          ? queue.getQueueName()
          : destination instanceof Topic topic ? topic.getTopicName() : String.valueOf(destination);
    } catch (JMSException e) {
      return String.valueOf(destination);
    }
  }
}
