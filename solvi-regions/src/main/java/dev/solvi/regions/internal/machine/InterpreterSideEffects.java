package dev.solvi.regions.internal.machine;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Names;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The writes of one run to its input, and to objects that existed before it. */
public final class InterpreterSideEffects {
  /**
   * What a run left at one place.
   *
   * @param name of the place, as it is printed
   * @param type of the place, if it is a field
   * @param before the scalar or null that the place had; absent for anything else
   */
  public record Write(
      String name, @Nullable JavaType type, @Nullable ConcolicValue before, ConcolicValue after) {}

  /**
   * Where an object stands in the input.
   *
   * @param id is the same in every build
   * @param seen whether an outcome shows changes here, as it does not behind a transient field
   */
  private record Place(String id, String name, boolean seen) {
    Place then(Object holder, Field field) {
      boolean state =
          BeanLayout.of(holder.getClass()).fields().stream()
              .anyMatch(
                  each ->
                      each.field().equals(field) && each.exposure() != BeanLayout.Exposure.IGNORED);
      return new Place(
          id + "." + field.getName(),
          (name.isEmpty() ? "" : name + ".") + field.getName(),
          seen && state);
    }
  }

  private record Watch(Place place, List<?> before) {}

  private final IdentityHashMap<Object, Place> places = new IdentityHashMap<>();
  private final Map<Place, Write> written = new LinkedHashMap<>();
  private final IdentityHashMap<Object, Watch> watched = new IdentityHashMap<>();
  private final SharedFieldUses shared = new SharedFieldUses();

  public SharedFieldUses shared() {
    return shared;
  }

  /** Notes that the code reads a field, or writes a value to it. */
  void used(Object holder, Field field, @Nullable ConcolicValue written) {
    Place place = places.get(holder);
    if (place != null) {
      shared.note(field, new SharedFieldUses.Use(place.id(), place.name(), written));
    }
  }

  /** Notes a part of the input, once it is built. */
  public void given(String id, String name, ConcolicValue value) {
    if (!value.isNull() && !value.isScalar()) {
      locate(value.nonNull(), new Place(id, name, true));
    }
  }

  /**
   * Notes an object that was read from a field. If the holder is in the input, so is the object.
   */
  void read(Object holder, Field field, Object object) {
    Place place = places.get(holder);
    if (place != null
        && !places.containsKey(object)
        && !written.containsKey(place.then(holder, field))) {
      locate(object, place.then(holder, field));
    }
  }

  /** Takes a snapshot of one of the JDK's holders, whose writes are not interpreted. */
  private void locate(Object object, Place place) {
    places.put(object, place);
    if (Types.isPlatform(object.getClass()) && !object.getClass().isArray()) {
      watched.put(object, new Watch(place, contentsOf(object)));
    }
  }

  /** Returns the name of an object in the input; null for any other. */
  public @Nullable String nameOf(@Nullable Object object) {
    Place place = places.get(object);
    return place == null ? null : place.name();
  }

  /**
   * Returns the id of a field in the input, unless the run has changed it or anything in it. Two
   * values with one id are equal, whatever they are.
   */
  public @Nullable String idIfUnchanged(Object holder, Field field) {
    Place owner = places.get(holder);
    if (owner == null) {
      return null;
    }
    String id = owner.then(holder, field).id();
    return hasWrittenIn(id) ? null : id;
  }

  /** Whether the run has written to a place or below it. The input spells ids in its own way. */
  public boolean hasWrittenIn(String id) {
    return writes(place -> true).keySet().stream()
        .anyMatch(other -> Names.key(other).startsWith(Names.key(id)));
  }

  /** Returns the id of an object's place in the input; null for any other object. */
  public @Nullable String idOf(Object object) {
    Place place = places.get(object);
    return place == null ? null : place.id();
  }

  public boolean isInTheInput(@Nullable Object object) {
    return places.containsKey(object);
  }

  void wrote(
      @Nullable Object holder, Field field, @Nullable ConcolicValue before, ConcolicValue after) {
    Place owner = places.get(holder);
    String name = field.getDeclaringClass().getSimpleName() + "." + field.getName();
    Place place =
        holder == null || owner == null ? new Place(name, name, false) : owner.then(holder, field);
    boolean plain =
        before != null
            && (before.isDeferred()
                ? before.undecidedScalar() != null
                : before.isNull() || before.isScalar());
    written.merge(
        place,
        new Write(place.name(), Types.of(field.getGenericType()), plain ? before : null, after),
        (first, last) -> new Write(first.name(), first.type(), first.before(), last.after()));
  }

  /** Records a write to a list or an array, if it is a part of the input. */
  public void changed(Object container) {
    Place place = places.get(container);
    if (place != null) {
      written.putIfAbsent(place, new Write(place.name(), null, null, ConcolicValue.of(container)));
    }
  }

  /** Returns the writes that a method's outcome shows as changes to its arguments, by place. */
  public Map<String, Write> toTheInput() {
    return writes(Place::seen);
  }

  /** Returns all other writes. */
  public Map<String, Write> unseen() {
    return writes(place -> !place.seen());
  }

  private Map<String, Write> writes(Predicate<Place> wanted) {
    watched.forEach(
        (holder, watch) -> {
          if (!areTheSame(watch.before(), contentsOf(holder))) {
            changed(holder);
          }
        });
    var writes = new TreeMap<String, Write>();
    written.forEach(
        (place, write) -> {
          if (wanted.test(place)) {
            writes.put(place.id(), write);
          }
        });
    return writes;
  }

  /** What has no elements, such as a {@code StringBuilder} or a counter, is known by its text. */
  private static List<?> contentsOf(Object holder) {
    var contents = new ArrayList<@Nullable Object>();
    if (holder instanceof Map<?, ?> map) {
      contents.addAll(map.keySet());
      contents.addAll(map.values());
    } else if (holder instanceof Collection<?> elements) {
      contents.addAll(elements);
    } else if (holder instanceof AtomicReference<?> cell) {
      contents.add(cell.get());
    } else if (!(holder instanceof Optional<?>)) {
      contents.add(holder.toString().intern());
    }
    return contents;
  }

  @SuppressWarnings("ReferenceEquality") // equal objects may stand for different terms
  private static boolean areTheSame(List<?> before, List<?> after) {
    return before.size() == after.size()
        && IntStream.range(0, before.size()).allMatch(i -> before.get(i) == after.get(i));
  }
}
