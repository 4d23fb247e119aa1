package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.BeanNode;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spring Data's projections: proxies of an interface of getters, which have no fields to read. */
public final class Projections {
  private Projections() {}

  static boolean isOne(Object value) {
    return Proxy.isProxyClass(value.getClass())
        && (Types.extendsNamed(value.getClass(), "org.springframework.data.projection.TargetAware")
            || Proxy.getInvocationHandler(value) instanceof Restored);
  }

  /** Marks the handler of a projection that a re-run has made. */
  public interface Restored {}

  /** Returns the key under which a getter's value stands. */
  public static String keyOf(Method getter) {
    String name = getter.getName().replaceFirst("^(get|is)(?=\\p{Lu})", "");
    return Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  /** Calls only the getters that give a single value as it is, since the others may load more. */
  static JsonNode write(
      Object projection, BiFunction<@Nullable Object, JavaType, JsonNode> writer) {
    Class<?> type = projection.getClass().getInterfaces()[0];
    var json = new BeanNode(type);
    for (Method getter : type.getMethods()) {
      JavaType part = Types.of(getter.getGenericReturnType());
      if (Modifier.isAbstract(getter.getModifiers())
          && getter.getParameterCount() == 0
          && Types.isImmutable(part)
          && Stream.of(getter.getAnnotations())
              .noneMatch(each -> each.annotationType().getSimpleName().equals("Value"))
          && getter.trySetAccessible()) {
        try {
          json.set(keyOf(getter), writer.apply(getter.invoke(projection), part));
        } catch (ReflectiveOperationException e) {
          json.set(keyOf(getter), OpaqueValues.placeholder(part.getRawClass()));
        }
      }
    }
    return json;
  }
}
