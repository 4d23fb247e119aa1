package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Restores what {@link FieldWriter} wrote. It runs no setter, and of a bean no constructor but one
 * that takes nothing. Only single values are left to the mapping.
 */
final class FieldReader extends GraphReader {
  private final RestoredObjects objects;

  FieldReader(MappingReaders readers, RestoredObjects objects) {
    super(readers);
    this.objects = objects;
  }

  @Override
  @Nullable Object read(JsonNode json, JavaType type, List<@Nullable Object> enclosing) {
    if (Types.isOptional(type)) {
      return super.read(json, type, enclosing);
    } else if (!json.isContainerNode()) {
      return objects.shared(super.read(json, type, enclosing), json, type);
    }
    Object supplied = objects.inPlaceOf(json, type);
    if (supplied != null) {
      if (objects.isAFurtherCopy(json)) {
        addBackReferences(supplied, json, type, enclosing);
      }
      return supplied;
    }
    JavaType scalar = UntypedScalars.typeNamedIn(json, type);
    return scalar == null
        ? objects.shared(super.read(json, type, enclosing), json, type)
        : read(json.get(ReservedKeys.VALUE), scalar, enclosing);
  }

  /** A field that is kept out of JSON is only in those copies in which it leads back. */
  private void addBackReferences(
      Object bean, JsonNode json, JavaType declared, List<@Nullable Object> enclosing) {
    JavaType type = Types.specialized(declared, bean.getClass());
    enclosing.add(bean);
    for (Map.Entry<String, JsonNode> member : Json.members(json)) {
      StateField field = BeanLayout.of(bean.getClass()).field(member.getKey());
      JsonNode value = member.getValue();
      if (field == null || value.findValue(ReservedKeys.REF) == null) {
        continue;
      }
      if (!ReservedKeys.isOnly(ReservedKeys.REF, value)) {
        read(value, field.typeIn(type), enclosing);
      } else if (field.valueIn(bean) == null && !(bean instanceof Record)) {
        BeanInstantiator.set(bean, field.field(), read(value, field.typeIn(type), enclosing));
      }
    }
    enclosing.remove(enclosing.size() - 1);
  }

  @Override
  RestoredObjects objectsOfKeys() {
    return objects;
  }

  @Override
  boolean isTakenApart(JsonNode json, JavaType type) {
    return json.isArray()
        ? type.isCollectionLikeType()
            || type.isJavaLangObject()
            || type.hasRawClass(Iterable.class)
            || (type.isArrayType() && !type.getContentType().isPrimitive())
        : type.isMapLikeType() || FieldWriter.writesFieldsOf(type.getRawClass(), mapping);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  boolean restoresLazily() {
    return objects != RestoredObjects.UNFOLLOWED;
  }

  @Override
  boolean holdsEntries(JsonNode json, JavaType type) {
    return super.holdsEntries(json, type)
        && !OwnContainers.keepsItsElementsInFields(type.getRawClass());
  }

  @Override
  @Nullable Object plainly(JsonNode json, JavaType type) {
    JsonMapping speller = FieldWriter.spellerOf(Types.withoutOptional(type).getRawClass(), mapping);
    return readers.of(speller, type).read(json);
  }

  @Override
  @Nullable Object bean(JsonNode json, JavaType type, List<@Nullable Object> enclosing) {
    Class<?> raw = type.getRawClass();
    if (json.has(ReservedKeys.VALUE) || !FieldWriter.writesFieldsOf(raw, mapping)) {
      return super.bean(json, type, enclosing);
    }
    BeanLayout layout = BeanLayout.of(raw);
    var members = new LinkedHashMap<StateField, JsonNode>();
    for (Map.Entry<String, JsonNode> member : Json.members(json)) {
      StateField field = member.getKey().startsWith("@") ? null : layout.field(member.getKey());
      if (field != null && !OpaqueValues.isPlaceholder(member.getValue())) {
        members.put(field, member.getValue());
      }
    }
    if (members.size() < layout.fields().size()) {
      layout
          .fields()
          .forEach(field -> members.computeIfAbsent(field, f -> objects.absent(f, type)));
    }
    Object built = BeanInstantiator.needsItsConstructor(raw) ? constructed(json, type) : null;
    Object bean = raw.isRecord() ? null : built != null ? built : BeanInstantiator.blank(raw);
    if (bean != null) {
      objects.made(bean, json);
      return filled(bean, type, members, enclosing);
    }
    Object record = filled(null, type, members, enclosing);
    objects.made(record, json);
    return record;
  }

  /** Only a constructor can make a lock, a logger or a lazy value. Returns null if none fits. */
  private @Nullable Object constructed(JsonNode json, JavaType type) {
    BeanLayout layout = BeanLayout.of(type.getRawClass());
    ObjectNode arguments = Json.object();
    for (Map.Entry<String, JsonNode> member : Json.members(json)) {
      StateField field = layout.field(member.getKey());
      if (!member.getKey().startsWith("@")
          && (field == null || !isOursToFill(field, type, member.getValue()))) {
        arguments.set(member.getKey(), member.getValue());
      }
    }
    try {
      return Binder.standard().reader(type).read(arguments);
    } catch (BindException e) {
      return null;
    }
  }
}
