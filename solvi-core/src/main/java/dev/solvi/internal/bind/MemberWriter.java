package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.internal.bind.BeanLayout.Exposure;
import dev.solvi.internal.bind.BeanLayout.Property;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The part of a {@link GraphWriter} that completes a bean: its properties, and the fields that they
 * miss.
 */
@SuppressWarnings("ReferenceEquality") // a field is the very map that a getter gave, or another
record MemberWriter(GraphWriter graph, JsonMapping mapping, GetterResults getters) {
  void members(Object bean, @Nullable JavaType declared, BeanNode json) {
    BeanLayout layout = BeanLayout.of(bean.getClass());
    JavaType self = Types.specialized(declared, bean.getClass());
    var written = new HashSet<Property>();
    for (Map.Entry<String, JsonNode> member : Json.members(json)) {
      Property property = layout.property(member.getKey());
      if (property != null) {
        written.add(property);
        member.setValue(property(bean, self, property, member.getValue()));
      }
    }
    Object anyMap = layout.anyGetter == null ? null : layout.anyGetter.getValue(bean);
    if (anyMap instanceof Map<?, ?> map) {
      json.setAll(graph.containers().entries(map, null, json));
      json.markMapKeys(map.keySet().stream().map(String::valueOf).collect(Collectors.toSet()));
    }
    for (Property property : layout.properties()) {
      Object part = property.isUnwrapped() ? property.valueIn(bean) : null;
      if (part != null && !written.contains(property)) {
        members(part, null, json);
        if (VariantNames.isNeeded(
            part.getClass(), Types.of(property.accessor().getMember(), self))) {
          json.add(
              property.name(),
              Json.object().set(ReservedKeys.VARIANT, VariantNames.of(part.getClass())));
        }
      }
    }
    // A proxy's own fields are empty: its state is in the object behind it.
    if (json.source().equals(bean.getClass()) || !json.source().isInstance(bean)) {
      for (StateField field : layout.fields()) {
        Property property = layout.property(field.name());
        if (property != null && written.contains(property)) {
          if (property.mayShowLessThan(field)) {
            json.add(field.name() + "Field", fieldValue(field, field.valueIn(bean), self));
          }
        } else if (anyMap == null || field.valueIn(bean) != anyMap) {
          unwritten(field, property, bean, self, json);
        }
      }
    }
  }

  private JsonNode property(Object bean, JavaType self, Property property, JsonNode spelt) {
    Class<?> raw = property.accessor().getRawType();
    if (spelt.isNull()
        || raw == String.class
        || (raw.isPrimitive() && !spelt.isFloatingPointNumber())) {
      return spelt;
    }
    Object value = getters.of(bean, property.accessor());
    if (property.hasItsOwnSerializer()
        && (!spelt.isContainerNode()
            || (value != null && LibraryTypes.includes(value.getClass())))) {
      return TypeMarks.mark(spelt, value);
    }
    JavaType declared = Types.of(property.accessor().getMember(), self);
    boolean madeForUs = OpaqueValues.isPlaceholder(spelt) && !FieldGraph.holdsAStream(bean);
    return madeForUs && value != null
        ? graph.containers().read(value, declared, spelt)
        : graph.write(value, declared, spelt);
  }

  /** Adds a field that the mapping has left out, unless its user wants it so. */
  private void unwritten(
      StateField field, @Nullable Property property, Object bean, JavaType self, BeanNode json) {
    if (field.exposure() == Exposure.IGNORED || Json.keys(json).stream().anyMatch(field::goesBy)) {
      return;
    }
    boolean unseen =
        property == null
            || (!mapping.isStandard() && !property.isPublic())
            || getters.throwsFor(bean, property.accessor());
    if (unseen) {
      json.add(field.name(), fieldValue(field, field.valueIn(bean), self));
    }
  }

  /** Nobody has asked for this field, so what goes wrong with it must not fail the whole. */
  JsonNode fieldValue(StateField field, @Nullable Object value, JavaType owner) {
    if (value == null) {
      return NullNode.instance;
    }
    try {
      return OpaqueValues.isWithheld(field.field(), value, mapping)
          ? OpaqueValues.placeholder(value.getClass())
          : graph.write(value, field.typeIn(owner));
    } catch (BindException e) {
      return OpaqueValues.placeholder(value.getClass());
    }
  }

  /** Puts fields, if there are any, beside the JSON that stands for the rest of their object. */
  JsonNode beside(List<StateField> fields, Object holder, JsonNode content) {
    return fields.isEmpty()
        ? content
        : graph.inside(
            holder,
            json -> {
              json.set(ReservedKeys.VALUE, content);
              fields.forEach(
                  field -> unwritten(field, null, holder, Types.of(holder.getClass()), json));
            });
  }
}
