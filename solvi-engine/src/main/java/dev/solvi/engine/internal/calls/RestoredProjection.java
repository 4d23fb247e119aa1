package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.Projections;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.json.ReservedKeys;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Answers the getters of an interface from the JSON of their values. */
record RestoredProjection(JsonNode json, ReplayedObjects objects)
    implements InvocationHandler, Projections.Restored {

  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.isDefault()) {
      return Proxies.invokeDefault(proxy, method, arguments);
    } else if (method.getDeclaringClass() == Object.class) {
      return switch (method.getName()) {
        case "equals" -> proxy == arguments[0];
        case "hashCode" -> json.hashCode();
        default -> json.toString();
      };
    }
    JsonNode value = json.get(Projections.keyOf(method));
    if (value == null || value.has(ReservedKeys.OPAQUE)) {
      throw objects.lacking(
          "the code calls %s.%s(), for which there is no value"
              .formatted(method.getDeclaringClass().getSimpleName(), method.getName()));
    }
    return objects.read(value, Types.of(method.getGenericReturnType()));
  }
}
