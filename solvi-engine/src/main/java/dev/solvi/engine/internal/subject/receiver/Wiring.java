package dev.solvi.engine.internal.subject.receiver;

import static java.util.Comparator.comparingInt;

import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.engine.internal.subject.SubjectFactories;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.DeclaredParameters;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds one receiver without a framework. Each dependency is a stand-in if it is a collaborator,
 * and else is built in turn from the project's only class for it.
 */
final class Wiring {
  private static final Set<String> INJECTING = Set.of("Autowired", "Inject", "Resource");

  private static final Pattern COLLABORATORS =
      Pattern.compile(
          ".*(Repository|Repo|Dao|DAO|Client|Gateway|Store|Mailer|Sender|Publisher|Api|Port)");

  /** A parameter or a field that needs a value. */
  private record Need(Class<?> type, String variable, boolean typeIsShared) {
    String name() {
      return typeIsShared || Types.isPlatform(type) ? variable : Collaborator.defaultName(type);
    }
  }

  private final SubjectContext context;
  private final Class<?> project;
  private final NamedCollaborators named;
  private final StandIns standIns;
  private final Map<Class<?>, Object> built = new HashMap<>();
  private final Set<Class<?>> building = new HashSet<>();

  Wiring(SubjectContext context, Class<?> project, NamedCollaborators named, StandIns standIns) {
    this.context = context;
    this.project = project;
    this.named = named;
    this.standIns = standIns;
  }

  /** Returns the arguments for a factory, of which each but a clock stands for a collaborator. */
  Object[] argumentsFor(Method factory) {
    return needsOf(factory).stream()
        .map(
            need -> {
              Object known = known(need);
              return known != null ? known : standIn(need, "it is a parameter of \"instance\"");
            })
        .toArray();
  }

  /**
   * Returns an object of a class.
   *
   * @throws UnbuildableException if no constructor can be given all that it takes
   */
  Object build(Class<?> type) {
    if (built.containsKey(type)) {
      return built.get(type);
    } else if (Modifier.isAbstract(type.getModifiers())) {
      throw new UnbuildableException("it is abstract");
    } else if (!building.add(type)) {
      throw new UnbuildableException("it needs itself");
    }
    try {
      Object object = construct(type);
      built.put(type, object);
      inject(object);
      return object;
    } catch (UnbuildableException e) {
      built.remove(type);
      throw e;
    } finally {
      building.remove(type);
    }
  }

  private Object construct(Class<?> type) {
    List<Constructor<?>> constructors =
        Stream.of(type.getDeclaredConstructors())
            .filter(constructor -> !constructor.isSynthetic())
            .sorted(preferredFirst())
            .toList();
    constructors.stream()
        .flatMap(constructor -> needsOf(constructor).stream())
        .filter(this::canStandIn)
        .forEach(need -> standIns.couldBe(need.name(), need.type));
    var failures = new ArrayList<UnbuildableException>();
    for (Constructor<?> constructor : constructors) {
      try {
        Object[] arguments = needsOf(constructor).stream().map(this::supply).toArray();
        return SubjectFactories.run(
            "the constructor of " + type.getName(),
            constructor,
            () -> constructor.newInstance(arguments));
      } catch (UnbuildableException e) {
        failures.add(e);
      }
    }
    throw failures.get(0);
  }

  /** One that takes the named collaborators comes before one that may make real ones. */
  private Comparator<Constructor<?>> preferredFirst() {
    return Comparator.<Constructor<?>>comparingLong(
            each -> needsOf(each).stream().filter(this::isNamed).count())
        .thenComparing(SubjectFactories::takesOnlyClocks)
        .thenComparing(Wiring::isInjected)
        .thenComparing(comparingInt(Constructor::getParameterCount))
        .thenComparing(Constructor::toString)
        .reversed();
  }

  private boolean isNamed(Need need) {
    return canStandIn(need)
        && (named.types().containsValue(need.type.getName())
            || named.types().containsKey(need.variable)
            || named.types().containsKey(need.name()));
  }

  private void inject(Object object) {
    var members = new ArrayList<AnnotatedElement>();
    for (Class<?> type = object.getClass(); !Types.isPlatform(type); type = type.getSuperclass()) {
      members.addAll(0, List.of(type.getDeclaredMethods()));
      members.addAll(0, List.of(type.getDeclaredFields()));
    }
    if (!isTheReceiver() && members.stream().anyMatch(member -> has(member, Set.of("Value")))) {
      throw new UnbuildableException("it has a @Value, which needs solvi-spring-boot-starter");
    }
    List<AnnotatedElement> injected = members.stream().filter(Wiring::isInjected).toList();
    for (AnnotatedElement member : injected) {
      if (member instanceof Field field) {
        long alike =
            injected.stream()
                .filter(each -> each instanceof Field f && f.getType() == field.getType())
                .count();
        set(object, field, new Need(field.getType(), field.getName(), alike > 1));
      } else if (member instanceof Method setter) {
        call(object, setter, needsOf(setter).stream().map(this::supply).toArray());
      }
    }
    for (AnnotatedElement member : members) {
      if (member instanceof Method start && has(start, Set.of("PostConstruct"))) {
        call(object, start);
      }
    }
  }

  private boolean isTheReceiver() {
    return building.size() == 1;
  }

  private void set(Object object, Field field, Need need) {
    if (canStandIn(need)) {
      standIns.couldBe(need.name(), need.type);
    }
    Object value;
    try {
      value = supply(need);
    } catch (UnbuildableException e) {
      if (isTheReceiver() && named.types().isEmpty()) {
        return; // the method may do without it, and fails plainly if it does not
      }
      throw e;
    }
    SubjectFactories.run(
        "setting " + field,
        field,
        () -> {
          field.set(object, value);
          return value;
        });
  }

  private static void call(Object object, Method method, Object... arguments) {
    SubjectFactories.run(
        object.getClass().getName() + "#" + method.getName(),
        method,
        () -> {
          method.invoke(object, arguments);
          return object;
        });
  }

  private Object supply(Need need) {
    Object known = known(need);
    if (known != null) {
      return known;
    } else if (!context.isOfTheProject(need.type, project)
        || need.type.isEnum()
        || need.type.isRecord()) {
      if (!isTheReceiver()) {
        throw noValueFor(need); // what holds a library's client is the collaborator
      }
      return standIn(need, "it is no class of the project");
    }
    List<Class<?>> classes =
        Modifier.isAbstract(need.type.getModifiers())
            ? context.hierarchy().implementationsOf(need.type)
            : List.of(need.type);
    if (classes.size() != 1) {
      return standIn(
          need,
          "the project has " + (classes.isEmpty() ? "no" : "more than one") + " class for it");
    } else if (!named.complete()
        && canStandIn(need)
        && looksLikeACollaborator(need.type, classes.get(0))) {
      standIns.noteAGuess();
      return standIns.of(need.name(), need.type);
    }
    try {
      return build(classes.get(0));
    } catch (UnbuildableException e) {
      return standIn(
          need,
          "solvi cannot build a %s: %s".formatted(classes.get(0).getSimpleName(), e.getMessage()));
    }
  }

  /** Returns the value for a need that leaves no choice; else null. */
  private @Nullable Object known(Need need) {
    if (need.type == Clock.class) {
      return context.clock();
    } else if (need.type.isInterface() && need.type.isAssignableFrom(InPlaceExecutor.class)) {
      return new InPlaceExecutor();
    } else if (need.type == Recorder.class) {
      return Recorder.background(DecisionStore.open("unused.jsonl"), failure -> {}); // it is muted
    }
    String name = canStandIn(need) ? named.nameFor(need.type, need.variable) : null;
    if (name != null) {
      return standIns.of(name, need.type);
    }
    List<String> watched = context.boundary().watched();
    return canStandIn(need)
            && (watched.contains(need.type.getCanonicalName())
                || watched.contains(need.type.getSimpleName()))
        ? standIns.of(need.name(), need.type)
        : null;
  }

  private Object standIn(Need need, String whyNotBuilt) {
    if (!canStandIn(need)) {
      throw noValueFor(need);
    }
    return standIns.inPlaceOf(need.name(), need.type, whyNotBuilt);
  }

  private boolean looksLikeACollaborator(Class<?> declared, Class<?> implementation) {
    return COLLABORATORS.matcher(declared.getSimpleName()).matches()
        || context.hierarchy().doesInputOrOutput(implementation);
  }

  private boolean canStandIn(Need need) {
    Class<?> type = need.type;
    return !type.isPrimitive()
        && !type.isArray()
        && type != Clock.class
        && type != Object.class
        && !Types.isImmutable(type)
        && !(Types.isPlatform(type)
            && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)))
        && !type.isAssignableFrom(InPlaceExecutor.class)
        && Proxies.obstacle(type).isEmpty();
  }

  private static UnbuildableException noValueFor(Need need) {
    return new UnbuildableException(
        "there is no value for its %s %s".formatted(need.type.getSimpleName(), need.variable));
  }

  private static List<Need> needsOf(Executable member) {
    List<Class<?>> types = List.of(member.getParameterTypes());
    List<String> names = DeclaredParameters.names(member).orElse(List.of());
    return IntStream.range(0, types.size())
        .mapToObj(
            i ->
                new Need(
                    types.get(i),
                    names.size() == types.size()
                        ? names.get(i)
                        : Collaborator.defaultName(types.get(i)),
                    types.indexOf(types.get(i)) != types.lastIndexOf(types.get(i))))
        .toList();
  }

  private static boolean isInjected(AnnotatedElement member) {
    return has(member, INJECTING);
  }

  private static boolean has(AnnotatedElement member, Set<String> annotations) {
    return Stream.of(member.getAnnotations())
        .anyMatch(annotation -> annotations.contains(annotation.annotationType().getSimpleName()));
  }
}
