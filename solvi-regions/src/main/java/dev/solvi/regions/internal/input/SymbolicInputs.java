package dev.solvi.regions.internal.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import dev.solvi.engine.internal.vary.SampleValues;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.GraphRules;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.VariantNames;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Timeline;
import dev.solvi.regions.internal.term.Variable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds the {@link SymbolicInput} for a declared type, adding its variables to a domain. */
public record SymbolicInputs(SymbolicInputDomain domain, ProjectSubclasses subclasses) {
  private static final int MAX_NESTING = 6;

  /**
   * Returns the input for a method's parameter.
   *
   * @param nullable whether the code says that it may be null
   */
  public SymbolicInput of(SymbolicInputLocation place, JavaType declared, boolean nullable) {
    return of(place, InputType.of(declared, nullable), declared.getRawClass(), List.of());
  }

  /**
   * Returns a catalog's input, which is never wrapped in an optional, and may be missing even if it
   * is a primitive.
   */
  public SymbolicInput ofACatalog(
      SymbolicInputLocation place, JavaType declared, boolean optional) {
    JavaType type = Types.withoutOptional(declared);
    JavaType boxed = type.isPrimitive() ? Types.of(Types.boxed(type.getRawClass())) : type;
    return of(place, InputType.of(boxed, optional), Object.class, List.of());
  }

  private SymbolicInput of(
      SymbolicInputLocation place, InputType input, Class<?> holder, List<JavaType> above) {
    SymbolicInput bare = content(place, input.type(), above);
    SymbolicInput content =
        input.type().isPrimitive() ? bare : new TrackedSymbolicInput(place, bare);
    boolean optional = Types.isOptional(Types.of(holder));
    boolean nullable =
        !input.type().isPrimitive() && (input.nullable() || domain.mayBeAbsent(place));
    if (!optional && !nullable) {
      return input.type().isPrimitive()
          ? content
          : domain
              .untestedNull(place)
              .<SymbolicInput>map(absent -> new UntestedNullInput(absent, content))
              .orElse(content);
    }
    domain.describe(place, optional ? "or empty" : "or null");
    return new NullableInput(domain.absence(place, optional), content, holder);
  }

  private SymbolicInput content(SymbolicInputLocation place, JavaType type, List<JavaType> above) {
    Class<?> raw = type.getRawClass();
    List<JavaType> path = Stream.concat(above.stream(), Stream.of(type)).toList();
    if (Sort.of(raw) != Sort.OTHER
        && raw != Enum.class
        && !(raw.isEnum() && raw.getEnumConstants().length == 0)) {
      return new ScalarInput(domain.scalar(place, raw), raw);
    }
    if (Timeline.includes(raw)) {
      return TimeInput.of(domain, place, raw);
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
    if (raw == Map.class && canBeAKey(type.getKeyType().getRawClass())) {
      return map(place, type, path);
    }
    return Types.isPlatform(raw) ? fixed(place, type) : ofAnyClass(place, type, path);
  }

  private static boolean canBeAKey(Class<?> type) {
    return Set.of(String.class, Integer.class, Long.class, LocalDate.class).contains(type)
        || (type.isEnum() && type.getEnumConstants().length > 0);
  }

  private SymbolicInput map(SymbolicInputLocation place, JavaType type, List<JavaType> path) {
    Class<?> keyType = type.getKeyType().getRawClass();
    JavaType content = type.getContentType();
    Function<SymbolicInputLocation, SymbolicInput> valueAt =
        value -> of(value, InputType.of(content, false), content.getRawClass(), path);
    if (!domain.maps().isTraversed(place)) {
      return new LookedUpMapInput(domain, place, keyType, valueAt);
    }
    Variable count = domain.count(place);
    var slots = new ArrayList<TraversedMapInput.Slot>();
    for (int i = 0; i < requireNonNull(count.high()).intValue(); i++) {
      var key = new ScalarInput(domain.scalar(place.key(i), keyType), keyType);
      slots.add(new TraversedMapInput.Slot(key, valueAt.apply(place.value(i))));
    }
    return new TraversedMapInput(count, slots);
  }

  /** Varies an object over the classes that it may have in the first of the builds. */
  private SymbolicInput ofAnyClass(
      SymbolicInputLocation place, JavaType type, List<JavaType> path) {
    ProjectSubclasses.Family family = subclasses.of(type.getRawClass());
    Map<String, Class<?>> classes = byName(family.named());
    boolean varies = family.variesFrom(type.getRawClass());
    List<String> tried =
        domain.classesAt(place, varies ? List.copyOf(classes.keySet()) : List.of());
    SymbolicInput input =
        tried.isEmpty() || classes.isEmpty()
            ? exactly(place, type, path)
            : variants(place, type, classes, tried, path);
    var untried = new ArrayList<>(family.unnamed());
    untried.remove(type.getRawClass().getName());
    classes.forEach(
        (name, option) -> {
          if (!tried.contains(name) && !(tried.isEmpty() && type.hasRawClass(option))) {
            untried.add(name + ", which only one of the builds has");
          }
        });
    String why = "it is not tried as a " + String.join(" or a ", untried);
    return untried.isEmpty() || input instanceof FixedInput
        ? input
        : new PartlyVariedInput(input, new AnalysisGap(place.displayName(), why));
  }

  /** Classes go by their simple names, unless two have the same. */
  private static Map<String, Class<?>> byName(List<Class<?>> classes) {
    boolean distinct =
        classes.stream().map(Class::getSimpleName).distinct().count() == classes.size();
    var named = new LinkedHashMap<String, Class<?>>();
    classes.forEach(type -> named.put(distinct ? type.getSimpleName() : type.getName(), type));
    return named;
  }

  private SymbolicInput exactly(SymbolicInputLocation place, JavaType type, List<JavaType> path) {
    return BeanProperties.hasMembers(type)
        ? composite(place, type, path)
        : type.isEnumType() && type.getRawClass().getEnumConstants().length > 0
            ? content(place, type, path)
            : fixed(place, type);
  }

  private SymbolicInput flags(SymbolicInputLocation place, Class<?> type) {
    var members = new LinkedHashMap<Enum<?>, Variable>();
    for (Object constant : type.getEnumConstants()) {
      members.put((Enum<?>) constant, domain.member(place, ((Enum<?>) constant).name()));
    }
    domain.describe(place, "any set of " + type.getSimpleName());
    var missing = new LinkedHashMap<String, Variable>();
    domain.constantsAt(place, type).stream()
        .filter(name -> members.keySet().stream().noneMatch(own -> own.name().equals(name)))
        .forEach(name -> missing.put(name, domain.member(place, name)));
    return new EnumSetInput(members, missing, type);
  }

  private SymbolicInput variants(
      SymbolicInputLocation place,
      JavaType declared,
      Map<String, Class<?>> classes,
      List<String> tried,
      List<JavaType> path) {
    Variable choice = domain.variant(place, tried);
    var options = new LinkedHashMap<String, SymbolicInput>();
    var marks = new HashMap<String, String>();
    classes.forEach(
        (name, option) -> {
          if (tried.contains(name)) {
            JavaType type = GraphRules.typeOf(option, declared);
            options.put(
                name,
                exactly(place.variant(name, BeanProperties.inputs(type).keySet()), type, path));
            if (!declared.hasRawClass(option) || option.isSealed()) {
              marks.put(name, VariantNames.of(option).asText());
            }
          }
        });
    return new SubclassInput(choice, options, marks);
  }

  private SymbolicInput composite(SymbolicInputLocation place, JavaType type, List<JavaType> path) {
    Map<String, JavaType> declared = BeanProperties.inputs(type);
    Optional<SymbolicObjectCreator> creator = SymbolicObjectCreator.of(type, declared.keySet());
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

  private SymbolicInput fixed(SymbolicInputLocation place, JavaType type) {
    JsonNode value =
        place.values().stream().findFirst().orElseGet(() -> new SampleValues(subclasses).of(type));
    domain.describe(place, "only " + JsonWriter.brief(value));
    return new FixedInput(place.displayName(), type, value);
  }
}
