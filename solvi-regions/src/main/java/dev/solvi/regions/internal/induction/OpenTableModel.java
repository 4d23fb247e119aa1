package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The calls on an {@link OpenTable}, which stands in for a set or a map that a loop fills. */
record OpenTableModel(AbstractRun run, StreamResults results) {
  static final Set<Class<?>> CLASSES =
      Set.of(
          HashSet.class,
          LinkedHashSet.class,
          TreeSet.class,
          HashMap.class,
          LinkedHashMap.class,
          TreeMap.class);

  /** Returns the result of a call, or null if it has to do with no open table. */
  @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.member() instanceof Constructor<?> && CLASSES.contains(call.owner())) {
      return call.count() == 0 && run.plan().replaces(run.site())
          ? new OpenTable(run, call.owner(), run.site()).held()
          : null;
    }
    OpenTable table = call.hasReceiver() ? OpenTable.behind(call.get(0).object()) : null;
    if (table == null) {
      return null;
    }
    SymbolicMachine machine = run.machine();
    return switch (call.form()) {
      case "size/1" -> machine.value(table.size());
      case "isEmpty/1" -> machine.value(Conditions.equal(table.size(), Terms.of(0)));
      case "contains/2", "containsKey/2" -> machine.value(table.has(call.get(1)));
      case "add/2" -> machine.value(table.add(call.get(1)));
      case "get/2" -> table.get(call.get(1), ConcolicValue.NULL);
      case "getOrDefault/3" -> table.get(call.get(1), call.get(2));
      case "put/3" -> {
        ConcolicValue old = table.get(call.get(1), ConcolicValue.NULL);
        table.write("put", call.get(1), call.get(2));
        yield old;
      }
      case "merge/4" -> merge(call, table);
      case "values/1" -> ConcolicValue.of(table.items());
      default -> {
        if (!table.isASet()
            || (table.isSorted() && call.is("stream/1"))
            || !call.is("iterator/1", "stream/1", "forEach/2")) {
          throw run.refuse(call + " is not followed for sets and maps of any size");
        }
        var arguments = new ArrayList<>(call.arguments());
        arguments.set(0, ConcolicValue.of(table.items()));
        yield machine.library().call(new LibraryCall(call.member(), arguments));
      }
    };
  }

  private ConcolicValue merge(LibraryCall call, OpenTable table) {
    call.arguments().subList(2, 4).forEach(ConcolicValue::nonNull);
    ConcolicValue old = table.get(call.get(1), ConcolicValue.NULL);
    ChangeLog.Moment start = run.changes().now();
    ConcolicValue merged = old.isNull() ? call.get(2) : results.apply(call, 3, old, call.get(2));
    if (!run.changes().since(start).isEmpty()) {
      throw run.refuse("the function of a merge has an effect");
    } else if (merged.isNull()) {
      table.remove(call.get(1));
    } else {
      table.write("merge", call.get(1), merged);
    }
    return merged;
  }
}
