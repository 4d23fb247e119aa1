package dev.solvi.spring.internal.clients;

import jakarta.jms.Destination;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** A session and messages that only hold what a callback puts into them. */
final class PlainJms {
  private PlainJms() {}

  static Session session(WatchedClient client) {
    return Reflection.proxy(
        Session.class,
        (proxy, method, arguments) -> {
          Class<?> type = method.getReturnType();
          if (Destination.class.isAssignableFrom(type) && arguments.length == 1) {
            return Reflection.proxy(type, (destination, name, none) -> arguments[0]);
          } else if (type != TextMessage.class
              && type != ObjectMessage.class
              && type != MapMessage.class) {
            throw client.stop("Session." + method.getName());
          }
          Message message = message(type.asSubclass(Message.class), client);
          if (arguments.length == 1 && message instanceof TextMessage text) {
            text.setText((String) arguments[0]);
          } else if (arguments.length == 1) {
            ((ObjectMessage) message).setObject((Serializable) arguments[0]);
          }
          return message;
        });
  }

  static Message message(Class<? extends Message> type, WatchedClient client) {
    var fields = new HashMap<Object, @Nullable Object>();
    var properties = new HashMap<Object, @Nullable Object>();
    var entries = new HashMap<Object, @Nullable Object>();
    return Reflection.proxy(
        type,
        (proxy, method, arguments) -> {
          String name = method.getName();
          Map<Object, @Nullable Object> named = name.contains("Property") ? properties : entries;
          if (name.endsWith("Names")) {
            return Collections.enumeration(named.keySet());
          } else if (name.startsWith("set") && arguments.length <= 2) {
            return arguments.length == 1
                ? fields.put(name.substring("set".length()), arguments[0])
                : named.put(String.valueOf(arguments[0]), arguments[1]);
          }
          Object value =
              arguments.length == 0
                  ? fields.get(name.substring("get".length()))
                  : named.get(arguments[0]);
          if (!name.startsWith("get")
              || !ClassUtils.isAssignableValue(method.getReturnType(), value)) {
            throw client.stop("Message." + name);
          }
          return value;
        });
  }
}
