package dev.solvi.internal.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.Binder.Use;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ReservedKeys;
import java.lang.reflect.Proxy;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes one value with all that it holds. The mapping spells it; this walks the value beside that
 * JSON, and adds what a mapper forgets: classes, fields without a getter, back references, and the
 * marks that comparison needs. Where the user has set a serializer, its JSON is left as it is.
 */
@SuppressWarnings("ReferenceEquality") // a graph is about which objects are the same
final class GraphWriter {
  /** Shared objects are written wherever they stand, so a dense graph has to be stopped. */
  static final int MAX_OBJECTS = 200_000;

  /** The type of what no code is known to take, and which therefore needs no class name. */
  private static final JavaType UNREAD = Types.of(Void.class);

  private final JsonMapping mapping;
  private final Use use;
  private final @Nullable Function<String, @Nullable JavaType> typesByName;

  /** The records and beans that are being written, outermost first. */
  private final List<Object> enclosing = new ArrayList<>(4);

  private final GetterResults getters = new GetterResults();

  private int depth;
  private int objects;

  /** The function, if any, gives the declared types of the outermost map's values. */
  GraphWriter(
      JsonMapping mapping, Use use, @Nullable Function<String, @Nullable JavaType> typesByName) {
    this.mapping = mapping;
    this.use = use;
    this.typesByName = typesByName;
  }

  static BindException tooMany() {
    return new BindException(
        "it has more than %,d objects, counting each wherever it is referred to; mark references that lead back with @JsonIgnore"
            .formatted(MAX_OBJECTS));
  }

  JsonNode write(@Nullable Object value, @Nullable JavaType declared) {
    return write(value, declared, null);
  }

  /** Writes a value, of which the mapping may have given the JSON along with its holder's. */
  JsonNode write(@Nullable Object value, @Nullable JavaType declared, @Nullable JsonNode spelt) {
    boolean ours =
        spelt == null && (mapping.isStandard() || value == null || PlainJson.isView(value));
    JsonNode plain = ours ? PlainJson.unwrap(value) : null;
    if (plain != null || value == null) {
      return plain != null ? plain : requireNonNull(spelt);
    }
    Object content =
        value instanceof AtomicReference<?> cell ? cell.get() : Optionals.unwrap(value);
    if (content != value) {
      return write(content, declared == null ? null : Types.contentOf(declared), spelt);
    }
    KotlinValueClass box = KotlinValueClass.of(value.getClass());
    if (box != null && declared != null && box.isUnboxedAs(declared)) {
      return write(
          box.unbox(value), declared, mapping.writesAsABean(value.getClass()) ? null : spelt);
    }
    if (LazyAssociations.isUnloaded(value)) {
      return LazyAssociations.placeholder(value);
    } else if (LazyAssociations.behind(value) != value) {
      return write(LazyAssociations.behind(value), declared, spelt);
    }
    if (depth >= JsonReader.MAX_DEPTH) {
      throw new BindException(JsonReader.tooDeep(0).getMessage());
    }
    depth++;
    try {
      JsonNode json = ours ? withoutJackson(value, declared) : null;
      if (json == null) {
        json =
            completed(
                value, declared, spelt == null ? mappingOf(value).write(value, getters) : spelt);
      }
      return named(json, VariantNames.withoutProxy(value.getClass()), declared);
    } finally {
      depth--;
    }
  }

  MemberWriter beans() {
    return new MemberWriter(this, mapping, getters);
  }

  ContainerWriter containers() {
    return new ContainerWriter(this, mapping, use);
  }

  /** A user's mapper that would take a library's type for a bean has no module for it. */
  private JsonMapping mappingOf(Object value) {
    Class<?> type = value.getClass();
    return LibraryTypes.includes(type) && mapping.writesAsABean(type)
        ? StandardMapping.INSTANCE
        : mapping;
  }

  /** Writes the commonest values, for which Jackson's start-up is not worth paying; else null. */
  private @Nullable JsonNode withoutJackson(Object value, @Nullable JavaType declared) {
    if (value instanceof LocalDate) {
      return TypeMarks.text(value.toString(), value);
    } else if (value instanceof Enum<?> constant) {
      boolean plain = !EnumConstants.of(constant.getDeclaringClass()).isAnnotated();
      return plain ? TypeMarks.text(constant.name(), constant) : null;
    } else if (value instanceof Record record) {
      List<PlainRecords.Component> components = PlainRecords.components(record.getClass());
      return components.isEmpty()
          ? null
          : inside(record, json -> components(record, components, json));
    } else if (!Types.isPlatform(value.getClass())) {
      return null;
    } else if (value instanceof Collection<?> elements) {
      return containers().elements(elements, declared, null);
    } else if (value instanceof Map<?, ?> map
        && map.keySet().stream().allMatch(String.class::isInstance)) {
      var json = new MapNode();
      map.forEach(
          (key, member) ->
              json.set(
                  (String) key, containers().entry(member, typeOf((String) key, declared), null)));
      return json;
    }
    return null;
  }

  private void components(Record record, List<PlainRecords.Component> components, BeanNode json) {
    for (PlainRecords.Component component : components) {
      try {
        json.set(component.name(), write(component.accessor().invoke(record), component.type()));
      } catch (ReflectiveOperationException e) {
        throw JacksonErrors.translate(requireNonNullElse(e.getCause(), e)).under(component.name());
      }
    }
  }

  private JsonNode completed(Object value, @Nullable JavaType declared, JsonNode json) {
    Class<?> type = value.getClass();
    if (value instanceof JsonNode || PlainJson.isView(value)) {
      return value instanceof JsonNode ? MapNode.throughout(json) : json;
    } else if (OpaqueValues.isOpaque(type)) {
      return OpaqueValues.isPlaceholder(json) && use.readsStreams()
          ? containers().read(value, declared, json)
          : json;
    } else if (value instanceof Map<?, ?> map && json instanceof ObjectNode object) {
      return beans()
          .beside(OwnContainers.fieldsOf(type), value, containers().entries(map, declared, object));
    } else if (json.isArray() && (value instanceof Iterable || type.isArray())) {
      return beans()
          .beside(
              OwnContainers.fieldsOf(type),
              value,
              containers().elements(ContainerWriter.elementsOf(value), declared, json));
    } else if (value instanceof Throwable thrown) {
      return inside(
          thrown,
          object -> {
            object.add(ReservedKeys.VARIANT, VariantNames.of(type));
            object
                .put("message", thrown.getMessage())
                .setAll(ExceptionProperties.of(thrown, type, this));
          });
    } else if (value instanceof Enum || (Types.isPlatform(type) && json.isValueNode())) {
      return TypeMarks.mark(json, value);
    } else if (Types.isPlatform(type)) {
      return ofThePlatform(value, declared, json);
    } else if (LibraryTypes.includes(type)) {
      return ofALibrary(value, declared, json);
    }
    KotlinValueClass box = KotlinValueClass.of(type);
    if (box != null && !mapping.writesAsABean(type)) {
      return write(box.unbox(value), box.underlying(), json);
    }
    AnnotatedMember whole = BeanLayout.of(type).jsonValue;
    if (whole != null) {
      return beans()
          .beside(
              BeanLayout.of(type).besideTheJsonValue(),
              value,
              write(whole.getValue(value), whole.getType(), json));
    }
    JsonNode own = VariantNames.insideWrapper(json, type);
    if (!(own instanceof ObjectNode spelt) || !mapping.writesAsABean(type)) {
      return TypeMarks.mark(json, value);
    }
    JsonNode bean = inside(value, object -> beans().members(value, declared, object.setAll(spelt)));
    if (own == json || ReservedKeys.isOnly(ReservedKeys.REF, bean)) {
      return bean;
    }
    spelt.setAll((ObjectNode) bean);
    return json;
  }

  private JsonNode ofALibrary(Object value, @Nullable JavaType declared, JsonNode spelt) {
    JsonMapping own = mappingOf(value);
    if (own.isStandard() && LibraryTypes.isProtobuf(value.getClass())) {
      return ProtobufWriter.write(value); // with the marks that Jackson has dropped
    }
    JsonNode json = own == mapping ? spelt : own.write(value);
    GuavaContainers.Content content =
        OpaqueValues.isPlaceholder(json) ? null : GuavaContainers.contentOf(value, declared);
    return content == null ? json : write(content.value(), content.type(), json);
  }

  /** The JDK's own fields cannot be read, so its getters must show all, or the value is opaque. */
  private JsonNode ofThePlatform(Object value, @Nullable JavaType declared, JsonNode json) {
    if (value instanceof BitSet bits) {
      return containers().elements(bits.stream().boxed().toList(), null, null);
    } else if (value instanceof Map.Entry<?, ?> entry && json instanceof ObjectNode object) {
      JavaType content = declared == null ? null : declared.containedType(1);
      Json.members(object)
          .forEach(only -> only.setValue(write(entry.getValue(), content, only.getValue())));
      return json;
    }
    boolean whole =
        OpaqueValues.showsItsState(value.getClass())
            || Proxy.isProxyClass(value.getClass())
            || !mapping.writesAsABean(value.getClass());
    return whole ? json : OpaqueValues.placeholder(value.getClass());
  }

  /** Has a record or bean filled in, unless it is already being written further out. */
  JsonNode inside(Object bean, Consumer<BeanNode> filler) {
    for (int up = 1; up <= enclosing.size(); up++) {
      if (enclosing.get(enclosing.size() - up) == bean) {
        return Json.object().put(ReservedKeys.REF, up);
      }
    }
    if (++objects > MAX_OBJECTS) {
      throw tooMany();
    }
    var json = new BeanNode(VariantNames.withoutProxy(bean.getClass()));
    enclosing.add(bean);
    try {
      filler.accept(json);
    } finally {
      enclosing.remove(enclosing.size() - 1);
    }
    return json;
  }

  @Nullable JavaType typeOf(String key, @Nullable JavaType map) {
    if (typesByName == null || depth > 1) {
      return contentOf(map);
    }
    JavaType type = typesByName.apply(key);
    return type == null && use == Use.CATALOG_INPUT ? UNREAD : type;
  }

  static @Nullable JavaType contentOf(@Nullable JavaType container) {
    return container == null || container.equals(UNREAD) ? container : Types.contentOf(container);
  }

  /** Which list or map holds the elements is no part of an answer. */
  private static boolean isAContainer(Class<?> type) {
    return type.isArray()
        || Collection.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type)
        || JsonNode.class.isAssignableFrom(type)
        || type.getPackageName().equals("tools.jackson.databind.node");
  }

  /**
   * Puts the class first, where the declared type allows others or there is nothing else to show.
   */
  private JsonNode named(JsonNode json, Class<?> type, @Nullable JavaType declared) {
    boolean data = use == Use.CATALOG_INPUT && declared != null && declared.isJavaLangObject();
    boolean needed =
        VariantNames.isNeeded(type, data ? UNREAD : declared)
            && !VariantNames.isNamedIn(json, type)
            && !isAContainer(type)
            && !ReservedKeys.isOnly(ReservedKeys.REF, json)
            && !OpaqueValues.isPlaceholder(json)
            && (json.isObject() || !VariantNames.hasIds(type));
    boolean bare = json instanceof BeanNode && json.isEmpty() && !type.isAnonymousClass();
    if (!needed && !bare) {
      return json;
    }
    var named = new BeanNode(type);
    named.markMapKeys(MapNode.mapKeysOf(json));
    if (needed) {
      named.add(ReservedKeys.VARIANT, VariantNames.of(type));
    } else {
      named.set(ReservedKeys.VARIANT, VariantNames.of(type, type.getSimpleName()));
    }
    if (!(json instanceof BeanNode bean) || !bean.source().equals(type)) {
      boolean members = json.isObject() && !json.has(ReservedKeys.VARIANT);
      return members ? named.setAll((ObjectNode) json) : named.set(ReservedKeys.VALUE, json);
    }
    named.setAll(bean);
    bean.addedKeys().forEach(key -> named.add(key, bean.get(key)));
    return named;
  }
}
