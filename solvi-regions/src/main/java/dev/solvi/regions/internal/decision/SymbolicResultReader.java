package dev.solvi.regions.internal.decision;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.GraphRules;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.VariantNames;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.InterpreterSideEffects;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Timeline;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Converts what a run gave to a {@link SymbolicResult}, with the structure of its JSON. A part that
 * cannot be seen into is a gap.
 */
@SuppressWarnings("ReferenceEquality") // a back reference is to the same object
final class SymbolicResultReader {
  private static final int MAX_DEPTH = 30;

  private final SymbolicMachine machine;

  /** The records and beans that are being read, outermost first. */
  private final List<Object> enclosing = new ArrayList<>();

  private int depth;

  SymbolicResultReader(SymbolicMachine machine) {
    this.machine = machine;
  }

  SymbolicResult read(ConcolicValue value) {
    return read(value, null);
  }

  /** Takes the type as which the code has the value, if that is known. */
  SymbolicResult read(ConcolicValue value, @Nullable JavaType declared) {
    ConcolicValue.OrNull open = value.undecidedScalar();
    if (open != null && scalar(open.value(), declared) instanceof SymbolicResult.Leaf leaf) {
      return new SymbolicResult.Leaf(leaf.term(), leaf.type(), open.absent());
    }
    if (++depth > MAX_DEPTH) {
      throw new InterpreterAbort("the result is nested more than " + MAX_DEPTH + " deep");
    }
    SymbolicResult result =
        value.isNull()
            ? new SymbolicResult.Constant(NullNode.instance)
            : value.isScalar() ? scalar(value, declared) : object(value, declared);
    depth--;
    return result;
  }

  /** Reads a value that is stored somewhere, which may be a time stamp. */
  SymbolicResult written(ConcolicValue value, @Nullable JavaType declared) {
    String stamp = value.undecidedScalar() != null ? null : machine.heap().stampOf(value.resolve());
    return stamp == null ? read(value, declared) : new SymbolicResult.Unread(stamp, stamp);
  }

  Map<String, SymbolicResult.Change> changes(Map<String, InterpreterSideEffects.Write> writes) {
    var changes = new TreeMap<String, SymbolicResult.Change>();
    writes.forEach(
        (place, write) ->
            changes.put(
                place,
                new SymbolicResult.Change(
                    write.name(),
                    write.before() == null ? null : read(write.before(), write.type()),
                    written(write.after(), write.type()))));
    return changes;
  }

  private SymbolicResult scalar(ConcolicValue value, @Nullable JavaType declared) {
    Object object = value.nonNull();
    Term term =
        value.isSymbolic() && machine.recorder().isFollowed(value.term())
            ? value.term()
            : Terms.of(Timeline.includes(value.type()) ? Timeline.secondsOf(object) : object);
    var leaf = new SymbolicResult.Leaf(term, value.type());
    return GraphRules.needsName(value.type(), declared)
        ? named(value.type(), declared, Map.of(ReservedKeys.VALUE, leaf))
        : leaf;
  }

  private SymbolicResult object(ConcolicValue value, @Nullable JavaType declared) {
    Object object = value.nonNull();
    if (Timeline.includes(value.type()) && machine.heap().stampOf(value) == null) {
      return scalar(value, declared);
    }
    JavaType content = declared == null ? null : Types.contentOf(declared);
    Function<@Nullable Object, SymbolicResult> part =
        each -> read(machine.heap().imported(each), content);
    if (machine.abstraction().isStandIn(object)) {
      return new SymbolicResult.Items(
          machine.abstraction().contentsOf(object).stream()
              .map(each -> read(each, content))
              .toList());
    }
    if (object instanceof Optional<?> optional) {
      return part.apply(optional.orElse(null));
    }
    if (object instanceof Stream<?> stream) {
      return new SymbolicResult.Items(stream.map(part).toList());
    }
    if (object.getClass().isArray() && !(object instanceof byte[] || object instanceof char[])) {
      return new SymbolicResult.Items(
          machine.heap().elements(object).map(each -> read(each, content)).toList());
    }
    if (object instanceof Collection<?> elements) {
      Stream<SymbolicResult> results = new ArrayList<>(elements).stream().map(part);
      return withOwnFields(
          object,
          new SymbolicResult.Items(
              (object instanceof Set<?>
                      ? results.sorted(comparing(SymbolicResult::toString))
                      : results)
                  .toList()));
    }
    if (object instanceof Map<?, ?> map) {
      if (map.keySet().stream().anyMatch(key -> machine.heap().imported(key).isSymbolic())) {
        machine.gap("the keys of a map in the result are not followed");
      }
      var members = new TreeMap<String, SymbolicResult>();
      map.forEach(
          (key, member) -> members.put(Binder.standard().write(key).asText(), part.apply(member)));
      return withOwnFields(object, new SymbolicResult.Fields(members));
    }
    if (OpaqueValues.isOpaque(value.type()) || Proxies.isOfAnInterface(value.type())) {
      return unseen(OpaqueValues.placeholder(value.type()));
    }
    for (int up = 1; up <= enclosing.size(); up++) {
      if (enclosing.get(enclosing.size() - up) == object) {
        return new SymbolicResult.Constant(Json.object().put(ReservedKeys.REF, up));
      }
    }
    return object instanceof Throwable || BeanProperties.outputs(Types.of(value.type())).isEmpty()
        ? constant(value, declared)
        : fields(value, declared);
  }

  /** A project's class that extends one of the JDK's collections may have fields besides. */
  private SymbolicResult withOwnFields(Object container, SymbolicResult content) {
    Class<?> type = container.getClass();
    Class<?> parent = type.getSuperclass();
    if (Types.isPlatform(type)
        || !Types.isPlatform(parent)
        || parent == Object.class
        || Modifier.isAbstract(parent.getModifiers())
        || BeanLayout.of(type).fields().isEmpty()) {
      return content;
    }
    machine.gap(
        "the fields of a " + type.getSimpleName() + " beside its elements are not followed");
    var members = new LinkedHashMap<String, SymbolicResult>(Map.of(ReservedKeys.VALUE, content));
    BeanLayout.of(type)
        .fields()
        .forEach(field -> members.put(field.name(), field(container, field.field(), null)));
    return new SymbolicResult.Fields(members);
  }

  private SymbolicResult constant(ConcolicValue value, @Nullable JavaType declared) {
    if (machine.heap().dependsOnInput(value)) {
      machine.gap(
          "what a " + value.type().getSimpleName() + " in the result holds is not followed");
    }
    try {
      JsonNode json = Binder.standard().write(value.object(), declared, Binder.Use.COMPARISON);
      JsonNode placeholder = json.findParent(ReservedKeys.OPAQUE);
      if (placeholder != null) {
        unseen(placeholder);
      }
      return new SymbolicResult.Constant(json);
    } catch (BindException e) {
      throw new InterpreterAbort("the result cannot be read: " + e.getMessage());
    }
  }

  private SymbolicResult unseen(JsonNode placeholder) {
    machine.gap("the result holds " + OpaqueValues.explain(placeholder));
    return new SymbolicResult.Constant(placeholder);
  }

  private SymbolicResult fields(ConcolicValue value, @Nullable JavaType declared) {
    Map<String, Member> accessors = BeanProperties.accessors(value.type());
    var members = new LinkedHashMap<String, SymbolicResult>();
    enclosing.add(value.nonNull());
    BeanProperties.outputs(GraphRules.typeOf(value.type(), declared))
        .forEach(
            (name, type) ->
                members.put(
                    name,
                    requireNonNull(accessors.get(name)) instanceof Method getter
                        ? read(machine.invoke(getter, List.of(value)), type)
                        : field(value.nonNull(), (Field) accessors.get(name), type)));
    enclosing.remove(enclosing.size() - 1);
    return named(value.type(), declared, members);
  }

  SymbolicResult field(Object holder, Field field, @Nullable JavaType type) {
    ConcolicValue value = machine.heap().get(holder, field);
    boolean hidden =
        holder instanceof Throwable
            || BeanLayout.of(holder.getClass()).fields().stream()
                .anyMatch(
                    each ->
                        each.field().equals(field)
                            && each.exposure() == BeanLayout.Exposure.HIDDEN);
    return hidden && !value.isNull() && GraphRules.isWithheld(field, value.nonNull())
        ? unseen(OpaqueValues.placeholder(value.type()))
        : read(value, type);
  }

  private static SymbolicResult named(
      Class<?> type, @Nullable JavaType declared, Map<String, SymbolicResult> members) {
    String mark = GraphRules.needsName(type, declared) ? VariantNames.of(type).asText() : "";
    return new SymbolicResult.Fields(type.getSimpleName(), mark, members);
  }
}
