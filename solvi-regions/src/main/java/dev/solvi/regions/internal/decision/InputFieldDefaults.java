package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.input.SymbolicInput;
import java.lang.reflect.Constructor;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the values that the beans of a decision's input have before any property is set. */
public final class InputFieldDefaults {
  private InputFieldDefaults() {}

  /** Returns them by names such as {@code Loan.term}, without those that differ from run to run. */
  public static Map<String, JsonNode> of(SymbolicDecision decision) {
    var beans = new LinkedHashSet<JavaType>();
    decision.logic().parameters().values().forEach(type -> addBeans(type, decision, beans));
    var defaults = new TreeMap<String, JsonNode>();
    for (JavaType bean : beans) {
      Map<String, JsonNode> again = decision.guarded(1, () -> of(bean), Map.of());
      decision
          .guarded(0, () -> of(bean), Map.<String, JsonNode>of())
          .forEach(
              (name, value) -> {
                if (value.equals(again.get(name))) {
                  defaults.put(bean.getRawClass().getSimpleName() + "." + name, value);
                }
              });
    }
    return defaults;
  }

  private static void addBeans(JavaType type, SymbolicDecision decision, Set<JavaType> beans) {
    Class<?> raw = type.getRawClass();
    type.getBindings().getTypeParameters().forEach(part -> addBeans(part, decision, beans));
    if (type.isArrayType()) {
      addBeans(type.getContentType(), decision, beans);
    } else if (!Types.isPlatform(raw)
        && !raw.isEnum()
        && beans.stream().noneMatch(known -> known.hasRawClass(raw))
        && beans.add(type)) {
      BeanProperties.inputs(type).values().forEach(part -> addBeans(part, decision, beans));
      decision.subclassesOf(raw).forEach(subclass -> addBeans(Types.of(subclass), decision, beans));
    }
  }

  private static Map<String, JsonNode> of(JavaType type) {
    Object blank = blank(type);
    var defaults = new TreeMap<String, JsonNode>();
    for (String name : blank == null ? Set.<String>of() : BeanProperties.inputs(type).keySet()) {
      BeanLayout.StateField field = BeanLayout.of(requireNonNull(blank).getClass()).field(name);
      if (field != null) {
        defaults.put(name, Binder.standard().write(field.valueIn(blank)));
      }
    }
    return defaults;
  }

  /** Returns an object of which nothing is set, or else its builder; null if there is neither. */
  private static @Nullable Object blank(JavaType type) {
    try {
      Object bound = SymbolicInput.bind(Json.object(), type);
      if (bound != null) {
        return bound;
      }
    } catch (BindException someAreRequired) {
      // What its constructor or its builder starts from is the next best.
    }
    try {
      Class<?> maker = BeanProperties.madeBy(type);
      Constructor<?> plain = maker.getDeclaredConstructor();
      return plain.trySetAccessible() ? plain.newInstance() : null;
    } catch (ReflectiveOperationException hasNoDefaults) {
      return null;
    }
  }
}
