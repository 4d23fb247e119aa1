package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A list of any length: some items that variables stand for, and then those that were added since.
 * Only {@link OpenListModel} may use it; executed code that touches it ends the run.
 */
final class OpenList extends AbstractList<Object> {

  /**
   * Items of any number.
   *
   * @param token a long that is equal only for equal items
   * @param anyItem gives one that stands for each of them
   */
  record Front(
      Term size,
      Term token,
      Function<Term, ConcolicValue> itemAt,
      Supplier<ConcolicValue> anyItem) {}

  private final AbstractRun run;
  private final List<ConcolicValue> added = new ArrayList<>();
  private @Nullable Front front;

  /** The shape of the items in front, unless they are those of a list in the input. */
  private @Nullable ValueShape shape = ValueShape.EMPTY;

  private boolean growable;

  /** The calls that have made it one of the JDK's immutable lists; empty for any other. */
  private String immutableBy = "";

  private int version;

  /** Makes an empty list that can grow. */
  OpenList(AbstractRun run) {
    this.run = run;
    this.growable = true;
    run.machine().heap().markDependent(this);
  }

  static OpenList ofTheInput(AbstractRun run, Front items) {
    var list = new OpenList(run);
    list.front = items;
    list.shape = null;
    list.growable = false;
    return list;
  }

  /** Whether its items are just those of a list in the input. */
  boolean isOfTheInput() {
    return shape == null && added.isEmpty();
  }

  OpenList copy() {
    var copy = new OpenList(run);
    run.changes().made(copy, run.site());
    copy.becomeLike(this);
    return copy;
  }

  void becomeLike(OpenList other) {
    front = other.front;
    shape = other.shape;
    added.clear();
    added.addAll(other.added);
    changed();
  }

  /** Makes any later change end the run. */
  OpenList frozen() {
    if (growable) {
      growable = false;
      run.changes().changed(this, "growth");
    }
    return this;
  }

  /** Makes it the list that a call of the JDK gives for another, or a view of that one. */
  OpenList immutableBy(String calls) {
    immutableBy = calls;
    return frozen();
  }

  String immutableBy() {
    return immutableBy;
  }

  /** Returns a number that changes with the list. */
  int version() {
    return version;
  }

  Term length() {
    return Terms.add(front == null ? Terms.of(0) : front.size(), Terms.of(added.size()));
  }

  /** Returns the item at an index within the list. */
  ConcolicValue at(Term index) {
    SymbolicMachine machine = run.machine();
    if (front != null
        && (added.isEmpty() || machine.decide(Conditions.less(index, front.size())))) {
      return front.itemAt().apply(index);
    }
    Term rest = front == null ? index : Terms.subtract(index, front.size());
    return rest.isConstant()
        ? added.get((Integer) rest.detail())
        : machine.selector().select(rest, 0, added);
  }

  void requireGrowable() {
    if (!growable) {
      throw run.refuse("a list is changed that the code has not made, or has given away");
    }
  }

  /** Puts so many items of a shape, which a token stands for, in the place of all. */
  void replaceAll(ValueShape items, Term size, Term token) {
    front = run.items().ofShape(items, size, token);
    shape = items;
    added.clear();
    changed();
  }

  void append(ConcolicValue item) {
    requireGrowable();
    added.add(item);
    changed();
  }

  private void changed() {
    version++;
    run.changes().changed(this, "items");
  }

  /** Returns when an item is null. For those in front, that is one unknown. */
  Term hasNull() {
    if (added.stream().anyMatch(ConcolicValue::isNull)) {
      return Conditions.TRUE;
    }
    return front == null || !(shape == null || shape instanceof ValueShape.OrNull)
        ? Conditions.FALSE
        : run.unknown("has null", List.of(front.token()), boolean.class);
  }

  /** Returns values that are equal for two lists only if the lists are. */
  List<ConcolicValue> contents() {
    var contents = new ArrayList<ConcolicValue>();
    if (front != null) {
      contents.add(run.machine().value(front.token()));
      contents.add(front.anyItem().get());
    }
    contents.addAll(added);
    return contents;
  }

  /** Returns the same as terms, for items of a shape. */
  List<Term> terms(ValueShape items) {
    var terms = new ArrayList<>(List.of(front == null ? Terms.of(0L) : front.token()));
    terms.add(Terms.of(front == null ? "" : String.valueOf(shape)));
    terms.add(Terms.of(added.size()));
    added.forEach(
        item -> items.partsOf(item, run.values()).forEach(part -> terms.add(part.term())));
    return terms;
  }

  /** Returns the shape of all items, joined with another. */
  ValueShape shapeOfItems(ValueShape other, int since) {
    ValueShape all = shape == null ? null : ValueShape.join(other, shape);
    if (all == null) {
      throw run.refuse("a loop adds to a list that has other items");
    }
    for (ConcolicValue item : added) {
      all = run.values().join(all, item, since);
    }
    return all;
  }

  LoopCell asCell(LoopCell.Id id) {
    return new LoopCell() {
      @Override
      public Id id() {
        return id;
      }

      @Override
      public ValueShape shape(ValueShape other, int since) {
        return shapeOfItems(other, since);
      }

      @Override
      public List<StatePart> read(ValueShape items) {
        return List.of(
            StatePart.ofInt(length()), new StatePart(items.toString(), long.class, terms(items)));
      }

      @Override
      public void write(ValueShape items, List<Term> parts) {
        replaceAll(items, parts.get(0), parts.get(1));
      }
    };
  }

  private InterpreterAbort touched() {
    return run.refuse("a list of any length reaches code that is not followed");
  }

  @Override
  public int size() {
    throw touched();
  }

  @Override
  public Object get(int index) {
    throw touched();
  }

  @Override
  public Object set(int index, Object element) {
    throw touched();
  }

  @Override
  public void add(int index, Object element) {
    throw touched();
  }

  @Override
  public Object remove(int index) {
    throw touched();
  }
}
