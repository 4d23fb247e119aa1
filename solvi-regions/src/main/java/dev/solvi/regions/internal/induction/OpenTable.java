package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set or a map of scalars, of any size. It is known only by its history: two of one class that
 * got the same writes give the same answers. Executed code that touches it ends the run.
 */
final class OpenTable implements InvocationHandler {
  private final AbstractRun run;
  private final Class<?> type;
  private final Object origin;

  /** A token for the earlier writes, and then the later ones. */
  private final List<Term> history = new ArrayList<>(List.of(Terms.of(0L)));

  /** That of a set's items, or of a map's values. */
  private ValueShape shape = ValueShape.EMPTY;

  private boolean frozen;

  /** Takes the JDK's class that it stands for. */
  OpenTable(AbstractRun run, Class<?> type, Object origin) {
    this.run = run;
    this.type = type;
    this.origin = origin;
    run.changes().made(this, origin);
  }

  static @Nullable OpenTable behind(@Nullable Object object) {
    return object != null
            && Proxy.isProxyClass(object.getClass())
            && Proxy.getInvocationHandler(object) instanceof OpenTable table
        ? table
        : null;
  }

  boolean isASet() {
    return Set.class.isAssignableFrom(type);
  }

  /** Whether it is a tree, which refuses null, and whose stream the JDK need not sort. */
  boolean isSorted() {
    return type == TreeSet.class || type == TreeMap.class;
  }

  /** Returns the object that the code holds for this table. */
  ConcolicValue held() {
    Class<?>[] face = {isASet() ? Set.class : Map.class};
    Object held = Proxy.newProxyInstance(OpenTable.class.getClassLoader(), face, this);
    run.machine().heap().markDependent(held);
    return ConcolicValue.of(held);
  }

  @Override
  public Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments) {
    throw run.refuse("a set or a map of any size reaches code that is not followed");
  }

  private ValueShape join(ValueShape other, ConcolicValue value) {
    if (!value.isNull() && !value.isScalar()) {
      throw run.refuse("a set or a map holds a " + value.type().getSimpleName());
    }
    return run.values().join(other, value, Integer.MAX_VALUE);
  }

  private List<Term> termsOf(ConcolicValue value) {
    Term kind = Terms.of(join(ValueShape.EMPTY, value).toString());
    return value.isNull() ? List.of(kind) : List.of(kind, value.term());
  }

  private List<Term> termsOfAKey(ConcolicValue key) {
    if (isSorted()) {
      var unused = key.nonNull();
    }
    if (!key.isNull() && key.sort() == Sort.CHOICE) {
      run.plan().replace(enumKeys());
    }
    return termsOf(key);
  }

  private Object enumKeys() {
    return List.of(origin, "enum keys");
  }

  /** Returns the key of what a question gives. */
  private Object answer(String question, List<Term> arguments) {
    Object function = List.of(type, question, shape.toString());
    List<Term> all = Stream.concat(history.stream(), arguments.stream()).toList();
    return List.of(function, run.occasionOf(function, all));
  }

  Term size() {
    return run.free().natural(answer("size", List.of()));
  }

  Term has(ConcolicValue key) {
    return run.free().of(answer("has", termsOfAKey(key)), boolean.class);
  }

  ConcolicValue get(ConcolicValue key, ConcolicValue otherwise) {
    return run.machine().decide(has(key))
        ? run.anyOf(shape, answer("get", termsOfAKey(key)))
        : otherwise;
  }

  /** Adds an item to a set, and returns whether it is new. */
  Term add(ConcolicValue item) {
    Term isNew = Conditions.not(has(item));
    write("add", item, item);
    return isNew;
  }

  /** Notes a write under its method's name, on which the order in a hash table may depend. */
  void write(String method, ConcolicValue key, ConcolicValue value) {
    boolean keepsItsOrder = type == LinkedHashMap.class || type == TreeMap.class;
    history.add(Terms.of(keepsItsOrder ? "put" : method));
    history.addAll(termsOfAKey(key));
    history.addAll(termsOf(value));
    shape = join(shape, value);
    changed();
  }

  void remove(ConcolicValue key) {
    history.add(Terms.of("remove"));
    history.addAll(termsOfAKey(key));
    changed();
  }

  private void changed() {
    if (frozen) {
      throw run.refuse("a set or a map is changed after the code has gone through it");
    }
    run.changes().changed(this, "items");
  }

  /** The order of an enum's constants in a hash table is left to chance. */
  private Term token() {
    if (run.plan().replaces(enumKeys())) {
      throw run.refuse("a set or a map with an enum for its keys is gone through");
    }
    return run.free().of(answer("token", List.of()), long.class);
  }

  /** Returns a set's items or a map's values. The table must not change from then on. */
  OpenList items() {
    if (!frozen) {
      frozen = true;
      run.changes().changed(this, "growth");
    }
    var list = new OpenList(run);
    run.changes().made(list, run.site());
    list.replaceAll(shape, size(), token());
    return list.frozen();
  }

  /** Returns values that are equal for two tables only if the tables are. */
  List<ConcolicValue> contents() {
    Term token = token();
    return List.of(run.machine().value(token), run.anyOf(shape, List.of(token, "any")));
  }

  LoopCell asCell(LoopCell.Id id) {
    return new LoopCell() {
      @Override
      public Id id() {
        return id;
      }

      @Override
      public ValueShape shape(ValueShape other, int since) {
        ValueShape both = ValueShape.join(other, shape);
        if (both == null) {
          throw run.refuse("a set or a map holds values of several classes");
        }
        return both;
      }

      @Override
      public List<StatePart> read(ValueShape values) {
        return List.of(new StatePart(type + " " + values, long.class, List.copyOf(history)));
      }

      @Override
      public void write(ValueShape values, List<Term> parts) {
        history.clear();
        history.addAll(parts);
        shape = values;
        changed();
      }
    };
  }
}
