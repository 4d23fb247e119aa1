package dev.solvi.engine.internal.calls;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.bind.Entities;
import dev.solvi.internal.bind.LazyAssociations;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.CurrentCalls;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a lazy association, and does unloaded what Hibernate does unloaded: it tells an
 * entity's id, and takes additions to a list. Anything else asks for the content.
 */
final class UnloadedStandIn implements InvocationHandler, LazyAssociations.StandIn {
  /** An entity's id, as JSON and as the value of its field. */
  record Id(JsonNode json, @Nullable Object value) {}

  private final Class<?> type;
  private final @Nullable Id id;
  private final Supplier<Object> content;
  private final Runnable onLoad;
  private final List<Object> additions = new ArrayList<>(0);
  private @Nullable Object loaded;

  private UnloadedStandIn(
      Class<?> type, @Nullable Id id, Supplier<Object> content, Runnable onLoad) {
    this.type = type;
    this.id = id;
    this.content = content;
    this.onLoad = onLoad;
  }

  /**
   * Returns a proxy of an entity's class or a collection's interface.
   *
   * @param onLoad is run when the content has come, before it is used, and after each addition
   */
  static Object of(Class<?> type, @Nullable Id id, Supplier<Object> content, Runnable onLoad) {
    return Proxies.of(type, new UnloadedStandIn(type, id, content, onLoad));
  }

  @Override
  @SuppressWarnings({"unchecked", "ReferenceEquality"}) // the additions are of its element type
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    String name = method.getName();
    if (loaded == null) {
      if (id != null && isTheIdsGetter(method)) {
        return id.value;
      } else if (id != null
          && method.getDeclaringClass() == Object.class
          && !name.equals("toString")) {
        return name.equals("equals") ? proxy == arguments[0] : System.identityHashCode(proxy);
      } else if (name.equals("add") && method.getParameterCount() == 1 && isABag()) {
        additions.add(arguments[0]);
        onLoad.run();
        return true;
      } else if (CurrentCalls.isDescribing()) {
        throw new IllegalStateException("solvi loads nothing for the sake of an answer");
      }
      Object arrived = content.get();
      if (!additions.isEmpty()) {
        ((Collection<Object>) arrived).addAll(additions);
      }
      loaded = arrived;
      onLoad.run();
    }
    try {
      method.trySetAccessible();
      return method.invoke(requireNonNull(loaded), arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  private boolean isABag() {
    return Collection.class.isAssignableFrom(type) && !Set.class.isAssignableFrom(type);
  }

  private boolean isTheIdsGetter(Method method) {
    StateField field = Entities.idOf(type);
    return field != null
        && method.getParameterCount() == 0
        && method.getName().equalsIgnoreCase("get" + field.field().getName());
  }

  @Override
  public @Nullable Object loaded() {
    return loaded;
  }

  @Override
  public @Nullable JsonNode id() {
    return id == null ? null : id.json;
  }

  @Override
  public List<Object> additions() {
    return additions;
  }
}
