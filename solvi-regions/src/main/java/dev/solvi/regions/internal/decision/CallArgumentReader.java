package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.Entities;
import dev.solvi.internal.bind.LibraryTypes;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.regions.internal.library.SymbolicList;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of one call to a collaborator, by their fields, as they are at the time. */
final class CallArgumentReader {
  private static final int MAX_DEPTH = 30;

  private final SymbolicMachine machine;
  private final WatchedMethod method;
  private final boolean written;
  private final SymbolicResultReader plain;
  private final List<Object> met = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> enclosing = new IdentityHashMap<>();

  CallArgumentReader(SymbolicMachine machine, WatchedMethod method, boolean written) {
    this.machine = machine;
    this.method = method;
    this.written = written;
    this.plain = new SymbolicResultReader(machine);
  }

  SymbolicResult.Items read(List<ConcolicValue> arguments) {
    return new SymbolicResult.Items(arguments.stream().map(this::read).toList());
  }

  /** Returns the records, beans and containers in the arguments, each before its parts. */
  List<Object> objects() {
    return met;
  }

  private SymbolicResult read(ConcolicValue value) {
    if (value.undecidedScalar() != null
        || value.isNull()
        || value.isScalar()
        || machine.heap().stampOf(value) != null) {
      return plain.written(value, null);
    }
    Object object = value.nonNull();
    if (object instanceof Class<?> type) {
      return new SymbolicResult.Constant(TextNode.valueOf(type.getName()));
    } else if (object instanceof Optional<?> optional) {
      return part(optional.orElse(null));
    } else if (OpaqueValues.isOpaque(value.type())
        || Proxies.isProxyClass(value.type())
        || object instanceof Stream<?>) {
      throw new InterpreterAbort(
          "%s is given a callback, or another value that cannot be compared"
              .formatted(method.name()));
    } else if (enclosing.containsKey(object)) {
      return new SymbolicResult.Unread("up " + (enclosing.size() - enclosing.get(object)), "...");
    } else if (enclosing.size() > MAX_DEPTH) {
      throw new InterpreterAbort(
          "an argument of %s is nested more than %d deep".formatted(method.name(), MAX_DEPTH));
    }
    met.add(object);
    enclosing.put(object, enclosing.size());
    SymbolicResult result = contentOf(value);
    enclosing.remove(object);
    return result;
  }

  private SymbolicResult part(@Nullable Object object) {
    return read(machine.heap().imported(object));
  }

  private SymbolicResult contentOf(ConcolicValue value) {
    Object object = value.nonNull();
    if (machine.abstraction().isStandIn(object)) {
      return read(machine.abstraction().contentsOf(object));
    } else if (object instanceof Object[]) {
      return new SymbolicResult.Items(machine.heap().elements(object).map(this::read).toList());
    } else if (object instanceof List<?> list
        && (object instanceof SymbolicList || Types.isPlatform(value.type()))) {
      return new SymbolicResult.Items(new ArrayList<>(list).stream().map(this::part).toList());
    } else if (value.type().isArray()
        || Types.isPlatform(value.type())
        || LibraryTypes.includes(value.type())
        || object instanceof Throwable
        || object instanceof Collection<?>
        || object instanceof Map<?, ?>) {
      return plain.read(value);
    }
    var members = new LinkedHashMap<String, SymbolicResult>();
    for (BeanLayout.StateField field : fieldsOf(object)) {
      members.put(field.name(), member(object, field));
    }
    return new SymbolicResult.Fields(value.type().getSimpleName(), "", members);
  }

  /** To a read, an entity that the decision was given is its id. */
  private Collection<BeanLayout.StateField> fieldsOf(Object bean) {
    BeanLayout.StateField id = Entities.idOf(bean.getClass());
    boolean byId =
        !written
            && id != null
            && machine.effects().isInTheInput(bean)
            && !machine.heap().get(bean, id.field()).isNull();
    return byId ? List.of(requireNonNull(id)) : BeanLayout.of(bean.getClass()).fields();
  }

  /** Looking into each list and each optional part of a saved input would multiply the regions. */
  private SymbolicResult member(Object bean, BeanLayout.StateField field) {
    ConcolicValue value = machine.heap().get(bean, field.field());
    String id =
        (value.unlessNull().isLazy() || value.unlessNull().object() instanceof SymbolicList)
                && !field.equals(Entities.idOf(bean.getClass()))
            ? machine.effects().idIfUnchanged(bean, field.field())
            : null;
    return id == null ? read(value) : new SymbolicResult.Unread(id, "...");
  }
}
