package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Finds the classes through which a message client sends its payloads, however it is given them.
 */
final class Serializers {
  private static final Pattern HOLDERS =
      Pattern.compile(
          "(?i).*(serializer|converter|processor|interceptor|producerFactory|configs|delegate).*");
  private static final int DEPTH = 6;

  private final Set<Class<?>> found = new LinkedHashSet<>();
  private final ClassLoader loader;

  private Serializers(ClassLoader loader) {
    this.loader = loader;
  }

  /** Returns those of libraries too. */
  static Set<Class<?>> of(Object client) {
    var search = new Serializers(requireNonNull(ClassUtils.getDefaultClassLoader()));
    search.visit(client, DEPTH);
    return search.found;
  }

  private void visit(@Nullable Object value, int depth) {
    if (value == null || depth == 0) {
      return;
    }
    if (value instanceof Class<?> type) {
      found.add(type);
    } else if (value instanceof String names) {
      Stream.of(names.split("\\s*,\\s*", -1))
          .filter(
              name ->
                  name.matches("([a-z]\\w*\\.)+[A-Z][\\w$]*") && ClassUtils.isPresent(name, loader))
          .forEach(name -> found.add(ClassUtils.resolveClassName(name, loader)));
    } else if (value instanceof Map<?, ?> map) {
      visit(map.values(), depth);
    } else if (value instanceof Collection<?> elements) {
      new ArrayList<>(elements).forEach(each -> visit(each, depth - 1));
    } else {
      Class<?> type = value.getClass();
      found.add(type);
      ReflectionUtils.doWithFields(
          type,
          field -> visit(field.get(value), depth - 1),
          field ->
              !Modifier.isStatic(field.getModifiers())
                  && ((type.isHidden() && type.getName().startsWith("org.springframework."))
                      || HOLDERS.matcher(field.getName()).matches())
                  && field.trySetAccessible());
    }
  }
}
