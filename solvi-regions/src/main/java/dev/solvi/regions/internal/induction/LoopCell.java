package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.term.Term;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A place whose value a loop carries from one round to the next. */
interface LoopCell {

  /** Names a place alike in all runs of one version. */
  record Id(Object holder, Object part) {}

  Id id();

  /**
   * Returns the shape of what the place holds, joined with another.
   *
   * @param since as for {@link ShapedValues#join}
   */
  ValueShape shape(ValueShape other, int since);

  List<StatePart> read(ValueShape shape);

  /** Takes a term for each of the parts that {@link #read} gives. */
  void write(ValueShape shape, List<Term> parts);

  /** A place that holds one value. */
  record Single(
      Id id, ShapedValues values, Supplier<ConcolicValue> getter, Consumer<ConcolicValue> setter)
      implements LoopCell {

    @Override
    public ValueShape shape(ValueShape other, int since) {
      return values.join(other, getter.get(), since);
    }

    @Override
    public List<StatePart> read(ValueShape shape) {
      return shape.partsOf(getter.get(), values);
    }

    @Override
    public void write(ValueShape shape, List<Term> parts) {
      setter.accept(shape.from(parts.iterator(), values));
    }
  }
}
