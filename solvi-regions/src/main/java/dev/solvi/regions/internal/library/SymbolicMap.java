package dev.solvi.regions.internal.library;

import static java.util.Objects.requireNonNull;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map in the input, which the code may read but not change. */
public final class SymbolicMap extends AbstractMap<Object, @Nullable Object> {
  /** What the map holds. Either method branches as far as it needs to. */
  public interface Content {
    /** Returns the value of a key that is not null, if the map has that key. */
    Optional<ConcolicValue> find(ConcolicValue key);

    List<Map.Entry<ConcolicValue, ConcolicValue>> entries();
  }

  private final SymbolicMachine machine;
  private final Content content;

  public SymbolicMap(SymbolicMachine machine, Content content) {
    this.machine = machine;
    this.content = content;
    machine.heap().markDependent(this);
  }

  /** Returns the result of a search by key, or null for any other call. */
  @Nullable ConcolicValue lookUp(LibraryCall call) {
    return switch (call.form()) {
      case "get/2" -> find(call.get(1)).orElse(ConcolicValue.NULL);
      case "getOrDefault/3" -> find(call.get(1)).orElse(call.get(2));
      case "containsKey/2" -> ConcolicValue.of(find(call.get(1)).isPresent());
      default -> null;
    };
  }

  private Optional<ConcolicValue> find(ConcolicValue key) {
    return key.isNull() ? Optional.empty() : content.find(key);
  }

  @Override
  public Set<Map.Entry<Object, @Nullable Object>> entrySet() {
    List<Map.Entry<ConcolicValue, ConcolicValue>> entries = content.entries();
    var view =
        new AbstractSet<Map.Entry<Object, @Nullable Object>>() {
          @Override
          public int size() {
            return entries.size();
          }

          @Override
          public Iterator<Map.Entry<Object, @Nullable Object>> iterator() {
            Iterator<Map.Entry<ConcolicValue, ConcolicValue>> rest = entries.iterator();
            return new Iterator<>() {
              @Override
              public boolean hasNext() {
                return rest.hasNext();
              }

              @Override
              public Map.Entry<Object, @Nullable Object> next() {
                return exported(rest.next());
              }

              @Override
              public void remove() {
                throw changed();
              }
            };
          }
        };
    machine.heap().markDependent(view);
    return view;
  }

  private Map.Entry<Object, @Nullable Object> exported(
      Map.Entry<ConcolicValue, ConcolicValue> entry) {
    Object key = requireNonNull(machine.heap().export(entry.getKey()));
    return new SimpleEntry<>(key, machine.heap().export(entry.getValue())) {
      @Override
      public @Nullable Object setValue(@Nullable Object value) {
        throw changed();
      }
    };
  }

  @Override
  public @Nullable Object put(Object key, @Nullable Object value) {
    throw changed();
  }

  @Override
  public @Nullable Object remove(@Nullable Object key) {
    throw changed();
  }

  private static InterpreterAbort changed() {
    return new InterpreterAbort("the code changes a map in its input");
  }
}
