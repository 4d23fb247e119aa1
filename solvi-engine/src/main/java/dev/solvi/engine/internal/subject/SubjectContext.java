package dev.solvi.engine.internal.subject;

import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.ReceiverSource;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a provider builds subjects from: one build's classes, and the user's own objects. Each of
 * those is made once, or fails once, and is shared by the subjects that name it.
 */
public final class SubjectContext {
  private final ProjectClasses classes;
  private final ProjectHierarchy hierarchy;
  private final ModuleBoundary boundary;
  private final Supplier<Clock> clock;
  private final Map<Object, Object> made = new HashMap<>();
  private final Set<String> withStubs = ConcurrentHashMap.newKeySet();
  private volatile boolean replacesStubs;

  /** The supplier is asked whenever the user's code takes a clock. */
  public SubjectContext(
      ProjectClasses classes,
      ProjectHierarchy hierarchy,
      ModuleBoundary boundary,
      Supplier<Clock> clock) {
    this.hierarchy = hierarchy;
    this.boundary = boundary;
    this.classes = classes;
    this.clock = clock;
  }

  public ProjectClasses classes() {
    return classes;
  }

  public ProjectHierarchy hierarchy() {
    return hierarchy;
  }

  /** Has each receiver from now on hold stand-ins where its factory has put stubs. */
  public void replaceStubs() {
    replacesStubs = true;
  }

  /** Notes that a stub of a factory, named as {@code Class#method}, has been replaced. */
  public void noteAStubOf(String instance) {
    withStubs.add(instance);
  }

  public boolean hadStubs(String instance) {
    return withStubs.contains(instance);
  }

  public boolean replacesStubs() {
    return replacesStubs;
  }

  public ModuleBoundary boundary() {
    return boundary;
  }

  /** Returns the clock that shows each decision's time, for code that takes one. */
  public Clock clock() {
    return clock.get();
  }

  /** Whether a class is the module's own, or under the same root package as one that is. */
  public boolean isOfTheProject(Class<?> type, Class<?> own) {
    return !Types.isPlatform(type) && (hierarchy.has(type) || Types.sameProject(type, own));
  }

  /** Returns the frameworks that build receivers for this copy of the project. */
  @SuppressWarnings("unchecked") // nothing else is made under this key
  public List<ReceiverSource> receiverSources() {
    return (List<ReceiverSource>)
        once(
            ReceiverSource.class,
            () ->
                ServiceLoader.load(ReceiverSource.class, classes.loader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList());
  }

  /**
   * Returns what the static method {@code instance} supplies, or else the class's own construction.
   */
  public Object receiver(Class<?> type, @Nullable String instance) {
    return instance == null
        ? once(type, () -> SubjectFactories.construct(type, clock))
        : SubjectException.blaming("instance", () -> supplied(instance, type));
  }

  /** Returns the Jackson mapper that a static method supplies. */
  public Object mapper(String reference) {
    return SubjectException.blaming(
        "mapper",
        () -> {
          Object mapper = supplied(reference, Object.class);
          try {
            Binder.of(mapper);
          } catch (IllegalArgumentException e) {
            throw new SubjectException(String.valueOf(e.getMessage()));
          }
          return mapper;
        });
  }

  /** Returns what a static method, named as {@code Class#method}, supplies. */
  public <T> T supplied(String reference, Class<T> type) {
    Object value =
        once(
            reference,
            () -> SubjectFactories.call(MethodReference.parse(reference, classes), clock));
    return suppliedAs(type, reference, value);
  }

  /** Returns what the named method has supplied, if it is of the type. */
  public static <T> T suppliedAs(Class<T> type, String reference, Object value) {
    if (!type.isInstance(value)) {
      throw new SubjectException(
          reference
              + " returned a "
              + value.getClass().getName()
              + ", which is no "
              + type.getName());
    }
    return type.cast(value);
  }

  /** Returns what the maker gave, or throws what it threw, when this key was first asked for. */
  public synchronized Object once(Object key, Supplier<Object> maker) {
    Object value = made.get(key);
    if (value == null) {
      try {
        value = maker.get();
      } catch (SubjectException e) {
        value = e;
      }
      made.put(key, value);
    }
    if (value instanceof SubjectException failure) {
      throw failure;
    }
    return value;
  }
}
