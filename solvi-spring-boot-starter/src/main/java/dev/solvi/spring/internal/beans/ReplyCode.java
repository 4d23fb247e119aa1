package dev.solvi.spring.internal.beans;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.solvi.internal.calls.CodeDigests;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.ArrayDeque;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;

/**
 * The annotations by which a controller sends an outcome. A comparison goes by values, and would
 * take a date in another format, or an exception with another status, for the same.
 */
final class ReplyCode {
  static final String HANDLER = "org.springframework.web.bind.annotation.ExceptionHandler";
  private static final String STATUS = "org.springframework.web.bind.annotation.ResponseStatus";

  private record Handler(Method method, Class<?> exception) {}

  private ReplyCode() {}

  /**
   * Returns the project's classes in a result, each with the fields that have a format or may get
   * one, as {@code com.acme.Offer#due,fee}. Only those count later, so that it may gain others.
   */
  static List<String> formattable(ResolvableType result, Predicate<Class<?>> isOwn) {
    var found = new TreeSet<String>();
    var seen = new HashSet<Class<?>>();
    for (var waiting = new ArrayDeque<>(List.of(result)); !waiting.isEmpty(); ) {
      ResolvableType next = waiting.remove();
      Class<?> type = next.toClass();
      if (next.isArray()) {
        waiting.add(next.getComponentType());
      } else if (next.getType() instanceof ParameterizedType) {
        waiting.addAll(List.of(next.getGenerics()));
      }
      if (isOwn.test(type) && seen.add(type)) {
        var names = new TreeSet<String>();
        for (Field field : type.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers())) {
            waiting.add(ResolvableType.forField(field, next));
            if (mayGetAFormat(field.getType()) || !formatOf(type, field.getName()).isEmpty()) {
              names.add(field.getName());
            }
          }
        }
        if (!names.isEmpty() || type.isAnnotationPresent(JsonFormat.class)) {
          found.add(type.getName() + "#" + String.join(",", names));
        }
        waiting.add(next.getSuperType());
        Class<?>[] variants = type.getPermittedSubclasses();
        if (variants != null) {
          Stream.of(variants).map(ResolvableType::forClass).forEach(waiting::add);
        }
      }
    }
    return List.copyOf(found);
  }

  private static boolean mayGetAFormat(Class<?> type) {
    return Stream.of(Temporal.class, Date.class, BigDecimal.class)
        .anyMatch(kind -> kind.isAssignableFrom(type));
  }

  /** Takes what {@link #formattable} gave at the recording. */
  static CodeDigests formats(String[] formattable, ClassLoader loader) {
    var digests = new CodeDigests(List.of());
    for (String each : formattable) {
      String name = each.substring(0, each.indexOf('#'));
      if (ClassUtils.isPresent(name, loader)) {
        Class<?> type = ClassUtils.resolveClassName(name, loader);
        digests.addText(type.getSimpleName(), formatOn(type));
        for (String field : each.substring(name.length() + 1).split(",", -1)) {
          digests.addText(type.getSimpleName(), formatOf(type, field));
        }
      }
    }
    return digests;
  }

  /** It means the same on the field and on its getter. */
  private static String formatOf(Class<?> type, String property) {
    List<String> getters = List.of(property, "get" + StringUtils.capitalize(property));
    return Stream.<AnnotatedElement>concat(
            Stream.of(type.getDeclaredFields()).filter(field -> field.getName().equals(property)),
            Stream.of(type.getDeclaredMethods()).filter(each -> getters.contains(each.getName())))
        .map(ReplyCode::formatOn)
        .filter(format -> !format.isEmpty())
        .max(String::compareTo)
        .map(format -> property + " " + format)
        .orElse("");
  }

  private static String formatOn(AnnotatedElement element) {
    JsonFormat format = element.getAnnotation(JsonFormat.class);
    return format == null ? "" : CodeDigests.textOf(format);
  }

  /** Returns the status of an exception, and those of its nearest handlers in some classes. */
  static CodeDigests status(Class<?> exception, Stream<Class<?>> withHandlers) {
    List<Handler> handlers =
        withHandlers
            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
            .flatMap(method -> handledBy(method).map(type -> new Handler(method, type)))
            .toList();
    Class<?> nearest = exception;
    while (nearest != null && !isHandled(nearest, handlers)) {
      nearest = nearest.getSuperclass();
    }
    var statuses = new TreeSet<String>();
    statusOn(exception).ifPresent(statuses::add);
    for (Handler handler : handlers) {
      if (handler.exception == nearest) {
        statusOn(handler.method).ifPresent(status -> statuses.add("handled as " + status));
      }
    }
    return new CodeDigests(List.of())
        .addText(exception.getSimpleName(), String.join(" ", statuses));
  }

  private static boolean isHandled(Class<?> exception, List<Handler> handlers) {
    return handlers.stream().anyMatch(handler -> handler.exception == exception);
  }

  private static Stream<Class<?>> handledBy(Method method) {
    MergedAnnotation<?> handler = MergedAnnotations.from(method).get(HANDLER);
    if (!handler.isPresent()) {
      return Stream.empty();
    }
    Class<?>[] named = handler.getClassArray("value");
    return Stream.of(named.length > 0 ? named : method.getParameterTypes());
  }

  private static Optional<String> statusOn(AnnotatedElement element) {
    return MergedAnnotations.from(element, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)
        .get(STATUS)
        .getValue("code")
        .map(Object::toString);
  }
}
