package dev.solvi.internal.bind;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets Jackson write any object graph without harm, for {@link GraphWriter} to complete. What is
 * opaque becomes its placeholder, and a bean that is already being written gets no properties.
 */
final class GraphModule extends SimpleModule {

  GraphModule() {
    super("solvi-graphs");
    setSerializerModifier(
        new BeanSerializerModifier() {
          @Override
          public JsonSerializer<?> modifySerializer(
              SerializationConfig config, BeanDescription type, JsonSerializer<?> standard) {
            if (LazyAssociations.isProxy(type.getBeanClass())) {
              return new Association();
            }
            return OpaqueValues.isOpaque(type.getBeanClass()) ? new Placeholder() : standard;
          }

          @Override
          public List<BeanPropertyWriter> changeProperties(
              SerializationConfig config, BeanDescription type, List<BeanPropertyWriter> all) {
            all.replaceAll(
                property ->
                    property.isUnwrapping() || property.isVirtual()
                        ? property
                        : new AcyclicProperty(property));
            return all;
          }
        });
  }

  /** Writes what has been loaded, and loads nothing. */
  private static final class Association extends JsonSerializer<Object> {
    @Override
    public void serialize(Object value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      Object entity = LazyAssociations.behind(value);
      provider.defaultSerializeValue(
          LazyAssociations.isUnloaded(value)
              ? LazyAssociations.placeholder(value)
              : entity.getClass() == value.getClass()
                  ? OpaqueValues.placeholder(value.getClass()) // a watched collaborator
                  : entity,
          out);
    }
  }

  private static final class Placeholder extends JsonSerializer<Object> {
    @Override
    public void serialize(Object value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      provider.defaultSerializeValue(OpaqueValues.placeholder(value.getClass()), out);
    }
  }

  private record Holder(@Nullable Object value) {}

  /** Writes a property's value from a {@link Holder}, where Jackson would call its getter again. */
  private static final class HeldProperty extends BeanPropertyWriter {
    HeldProperty(BeanPropertyWriter standard) throws NoSuchFieldException {
      super(standard);
      _accessorMethod = null;
      _field = Holder.class.getDeclaredField("value");
      _field.setAccessible(true);
    }
  }

  private static final class AcyclicProperty extends BeanPropertyWriter {
    /** Made at the first use, when Jackson has given this one its serializers. */
    private transient volatile @Nullable HeldProperty held;

    AcyclicProperty(BeanPropertyWriter standard) {
      super(standard);
    }

    private AcyclicProperty(BeanPropertyWriter standard, PropertyName name) {
      super(standard, name);
    }

    @Override
    protected BeanPropertyWriter _new(PropertyName name) {
      return new AcyclicProperty(this, name);
    }

    @Override
    public void serializeAsField(Object bean, JsonGenerator out, SerializerProvider provider)
        throws Exception {
      Set<Object> open = beansBeingWritten(provider);
      if (!open.add(bean)) {
        countRepeat(provider);
        return;
      }
      try {
        Object value;
        try {
          value =
              provider.getAttribute(GetterResults.class) instanceof GetterResults getters
                  ? getters.of(bean, getMember())
                  : getMember().getValue(bean);
        } catch (IllegalArgumentException e) {
          // A getter that throws has no value to show. What it would have shown is in the fields.
          if (e.getCause() instanceof InvocationTargetException thrown
              && thrown.getCause() instanceof RuntimeException) {
            return;
          }
          throw e.getCause() instanceof Exception cause ? cause : e;
        }
        if (value != null && LazyAssociations.isUnloaded(value)) {
          provider.defaultSerializeField(getName(), LazyAssociations.placeholder(value), out);
        } else {
          held().serializeAsField(new Holder(value), out, provider);
        }
      } finally {
        open.remove(bean);
      }
    }

    private HeldProperty held() throws NoSuchFieldException {
      HeldProperty known = held;
      if (known == null) {
        known = new HeldProperty(this);
        held = known;
      }
      return known;
    }

    @SuppressWarnings("unchecked") // nobody else has this key
    private static Set<Object> beansBeingWritten(SerializerProvider provider) {
      if (provider.getAttribute(AcyclicProperty.class) == null) {
        provider.setAttribute(
            AcyclicProperty.class, Collections.newSetFromMap(new IdentityHashMap<>()));
      }
      return (Set<Object>) provider.getAttribute(AcyclicProperty.class);
    }

    /** Only a graph with cycles can unfold to more objects than fit in the heap. */
    private static void countRepeat(SerializerProvider provider) {
      int repeats = provider.getAttribute(GraphModule.class) instanceof Integer count ? count : 0;
      if (repeats > 10 * GraphWriter.MAX_OBJECTS) {
        throw GraphWriter.tooMany();
      }
      provider.setAttribute(GraphModule.class, repeats + 1);
    }
  }
}
