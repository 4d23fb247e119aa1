package dev.solvi.regions.internal.machine;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.internal.bind.Types;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The writes of one run to its input, and to objects that existed before it. */
public final class SideEffects {
  private record Watch(String place, List<?> before) {}

  private final InputTracker inputs;
  private final Map<String, ConcolicValue> written = new TreeMap<>();
  private final IdentityHashMap<Object, Watch> watched = new IdentityHashMap<>();

  SideEffects(InputTracker inputs) {
    this.inputs = inputs;
  }

  void wrote(@Nullable Object holder, Field field, ConcolicValue value) {
    String owner =
        requireNonNullElse(inputs.placeOf(holder), field.getDeclaringClass().getSimpleName());
    written.put(name(owner + "." + field.getName()), value);
  }

  /** Records a write to a list or an array, if it is a part of the input. */
  public void changed(Object container) {
    String place = inputs.placeOf(container);
    if (place != null) {
      written.put(name(place), ConcolicValue.of(container));
    }
  }

  /** Takes a snapshot of a JDK collection, whose writes are not interpreted. */
  public void watch(String place, @Nullable Object object) {
    if ((object instanceof Collection<?> || object instanceof Map<?, ?>)
        && Types.isPlatform(object.getClass())) {
      watched.computeIfAbsent(object, unused -> new Watch(place, contentsOf(object)));
    }
  }

  /** Returns the values that have changed, by name. */
  public Map<String, ConcolicValue> all() {
    var all = new TreeMap<>(written);
    watched.forEach(
        (container, watch) -> {
          if (!areTheSame(watch.before(), contentsOf(container))) {
            all.put(name(watch.place()), ConcolicValue.of(container));
          }
        });
    return all;
  }

  private static List<?> contentsOf(Object container) {
    var contents = new ArrayList<@Nullable Object>();
    if (container instanceof Map<?, ?> map) {
      contents.addAll(map.keySet());
      contents.addAll(map.values());
    } else {
      contents.addAll((Collection<?>) container);
    }
    return contents;
  }

  @SuppressWarnings("ReferenceEquality") // equal objects may stand for different terms
  private static boolean areTheSame(List<?> before, List<?> after) {
    return before.size() == after.size()
        && IntStream.range(0, before.size()).allMatch(i -> before.get(i) == after.get(i));
  }

  private static String name(String place) {
    return place.replaceFirst("^\\.", "");
  }
}
