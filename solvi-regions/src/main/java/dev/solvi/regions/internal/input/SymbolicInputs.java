package dev.solvi.regions.internal.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.engine.internal.vary.SampleValues;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Builds the {@link SymbolicInput} for a declared type, adding its variables to a domain. */
public record SymbolicInputs(InputDomain domain) {
  private static final int MAX_NESTING = 6;

  /**
   * Returns the input for a method's parameter.
   *
   * @param nullable whether the code says that it may be null
   */
  public SymbolicInput of(InputLocation place, JavaType declared, boolean nullable) {
    return of(place, InputType.of(declared, nullable), declared.getRawClass(), List.of());
  }

  /**
   * Returns a catalog's input, which is never wrapped in an optional, and may be missing even if it
   * is a primitive.
   */
  public SymbolicInput ofACatalog(InputLocation place, JavaType declared, boolean optional) {
    JavaType type = Types.withoutOptional(declared);
    JavaType boxed = type.isPrimitive() ? Types.of(Types.boxed(type.getRawClass())) : type;
    return of(place, InputType.of(boxed, optional), Object.class, List.of());
  }

  private SymbolicInput of(
      InputLocation place, InputType input, Class<?> holder, List<JavaType> above) {
    SymbolicInput bare = content(place, input.type(), above);
    SymbolicInput content = input.type().isPrimitive() ? bare : new TrackedInput(place.id(), bare);
    boolean optional = Types.isOptional(Types.of(holder));
    boolean nullable =
        !input.type().isPrimitive() && (input.nullable() || domain.mayBeAbsent(place));
    if (!optional && !nullable) {
      return content;
    }
    domain.describe(place, optional ? "or empty" : "or null");
    return new NullableInput(domain.absence(place, optional), content, holder);
  }

  private SymbolicInput content(InputLocation place, JavaType type, List<JavaType> above) {
    Class<?> raw = type.getRawClass();
    List<JavaType> path = Stream.concat(above.stream(), Stream.of(type)).toList();
    if (Sort.of(raw) != Sort.OTHER
        && raw != Enum.class
        && !(raw.isEnum() && raw.getEnumConstants().length == 0)) {
      return new ScalarInput(domain.scalar(place, raw), raw);
    }
    if (above.contains(type) || above.size() > MAX_NESTING) {
      return fixed(place, type);
    }
    if (raw == Set.class && type.getContentType().isEnumType()) {
      return flags(place, type.getContentType().getRawClass());
    }
    if (raw.isArray() || (type.isCollectionLikeType() && raw.isAssignableFrom(ArrayList.class))) {
      Variable count = domain.count(place);
      JavaType content = type.getContentType();
      var elements = new ArrayList<SymbolicInput>();
      for (int i = 0; i < requireNonNull(count.high()).intValue(); i++) {
        elements.add(
            of(place.element(i), InputType.of(content, false), content.getRawClass(), path));
      }
      return new ListInput(count, elements, raw);
    }
    if (!InputType.permitted(raw).isEmpty()) {
      return variants(place, raw, path);
    }
    return Types.isPlatform(raw) || !BeanProperties.hasMembers(type)
        ? fixed(place, type)
        : composite(place, type, path);
  }

  private SymbolicInput flags(InputLocation place, Class<?> type) {
    var members = new LinkedHashMap<Enum<?>, Variable>();
    for (Object constant : type.getEnumConstants()) {
      members.put((Enum<?>) constant, domain.member(place, ((Enum<?>) constant).name()));
    }
    domain.describe(place, "any set of " + type.getSimpleName());
    return new EnumSetInput(members, type);
  }

  private SymbolicInput variants(InputLocation place, Class<?> type, List<JavaType> path) {
    List<Class<?>> classes = InputType.permitted(type);
    Variable choice = domain.variant(place, classes.stream().map(Class::getSimpleName).toList());
    var options = new LinkedHashMap<String, SymbolicInput>();
    for (Class<?> option : classes) {
      String name = option.getSimpleName();
      Set<String> properties = BeanProperties.inputs(Types.of(option)).keySet();
      options.put(name, content(place.variant(name, properties), Types.of(option), path));
    }
    return new SealedInput(choice, options);
  }

  private SymbolicInput composite(InputLocation place, JavaType type, List<JavaType> path) {
    Map<String, JavaType> declared = BeanProperties.inputs(type);
    Optional<ObjectCreator> creator = ObjectCreator.of(type, declared.keySet());
    if (creator.isEmpty()) {
      return fixed(place, type);
    }
    Map<String, InputType> inputs = InputType.of(type, false).members(Json.object());
    var members = new LinkedHashMap<String, SymbolicInput>();
    for (String name : creator.get().properties()) {
      Class<?> holder = requireNonNull(declared.get(name)).getRawClass();
      members.put(name, of(place.member(name), requireNonNull(inputs.get(name)), holder, path));
    }
    return new ObjectInput(creator.get(), members);
  }

  private SymbolicInput fixed(InputLocation place, JavaType type) {
    JsonNode value =
        place.values().stream()
            .findFirst()
            .orElseGet(() -> new SampleValues().of(Map.of("it", type)).path("it"));
    domain.describe(place, "only " + JsonWriter.brief(value));
    return new FixedInput(place.displayName(), type, value);
  }
}
