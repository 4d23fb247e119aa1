package dev.solvi.regions.internal.machine;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Timeline;
import java.math.BigDecimal;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A concrete Java value and, if it is a scalar or a time that depends on the input, its symbolic
 * term.
 */
public final class ConcolicValue {
  public static final ConcolicValue NULL = new ConcolicValue(null, null, null);

  private final @Nullable Object object;
  private final @Nullable Term term;
  private final @Nullable Supplier<ConcolicValue> supplier;
  private @Nullable ConcolicValue resolved;
  private @Nullable OrNull orNull;

  /** A value, the condition on which null stands in its place, and whether it does in this run. */
  public record OrNull(ConcolicValue value, Term absent, boolean isAbsent) {}

  private ConcolicValue(
      @Nullable Object object, @Nullable Term term, @Nullable Supplier<ConcolicValue> supplier) {
    this.object = object;
    this.term = term;
    this.supplier = supplier;
  }

  public static ConcolicValue of(@Nullable Object object) {
    return object == null ? NULL : new ConcolicValue(object, null, null);
  }

  static ConcolicValue of(Object object, Term term) {
    return new ConcolicValue(object, term.isConstant() ? null : term, null);
  }

  /**
   * Returns a value that is built, with the branches that this takes, when the code first reads it.
   */
  public static ConcolicValue lazy(Supplier<ConcolicValue> supplier) {
    return new ConcolicValue(null, null, supplier);
  }

  /** Returns a value or null, on which the run branches when the code first reads it. */
  public static ConcolicValue orNull(ConcolicValue value, Term absent, SymbolicMachine machine) {
    ConcolicValue either = lazy(() -> machine.decide(absent) ? NULL : value);
    either.orNull = new OrNull(value, absent, machine.value(absent).nonNull().equals(true));
    return either;
  }

  /**
   * Returns a scalar or a time that may be null, if the run has not branched on that; else null.
   */
  public @Nullable OrNull undecidedScalar() {
    return resolved == null
            && orNull != null
            && !orNull.value().isDeferred()
            && (orNull.value().isScalar() || orNull.value().isSymbolic())
        ? orNull
        : null;
  }

  /** Returns what the value is unless it is a null that nothing speaks of, without a branch. */
  public ConcolicValue unlessNull() {
    return orNull == null ? this : orNull.value();
  }

  /** Returns the object without a branch; null if it is not built yet. */
  @Nullable Object peek() {
    if (resolved == null && orNull != null) {
      return orNull.isAbsent() ? null : orNull.value().peek();
    }
    return isDeferred() ? null : object();
  }

  /** Returns the object, without a branch if it is a scalar or null that is only passed on. */
  public @Nullable Object passedOn() {
    return undecidedScalar() == null ? object() : peek();
  }

  /** Returns a term's value as a type of its sort, such as {@code char} or an enum. */
  public static Object typed(Object plain, Class<?> type) {
    if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        if (((Enum<?>) constant).name().equals(plain)) {
          return constant;
        }
      }
      throw new InterpreterAbort(
          type.getSimpleName() + " has no constant " + plain + " in one of the builds");
    }
    if (Timeline.includes(type)) {
      return Timeline.at((BigDecimal) plain, type);
    }
    Class<?> boxed = Types.boxed(type);
    if (boxed == Character.class) {
      return (char) ((Integer) plain).intValue();
    }
    return boxed == Byte.class
        ? (Object) ((Integer) plain).byteValue()
        : boxed == Short.class ? (Object) ((Integer) plain).shortValue() : plain;
  }

  /** Returns the value, building it if it is deferred. */
  public ConcolicValue resolve() {
    if (supplier == null) {
      return this;
    }
    if (resolved == null) {
      resolved = supplier.get().resolve();
    }
    return resolved;
  }

  /** Whether the value has no term and was never deferred. */
  boolean isConcrete() {
    return supplier == null && term == null;
  }

  /** Whether the value is lazy, be it built by now or not. */
  public boolean isLazy() {
    return supplier != null;
  }

  /** Whether the value is lazy and not built yet. */
  public boolean isDeferred() {
    return supplier != null && resolved == null;
  }

  public @Nullable Object object() {
    return resolve().object;
  }

  /** Returns the object, and throws into the running code if there is none. */
  public Object nonNull() {
    Object present = object();
    if (present == null) {
      throw new ProgramException(new NullPointerException());
    }
    return present;
  }

  public boolean isNull() {
    return object() == null;
  }

  public boolean isSymbolic() {
    return resolve().term != null;
  }

  /** Whether a term can represent this value. */
  public boolean isScalar() {
    return !isNull() && sort() != Sort.OTHER;
  }

  public Sort sort() {
    return Sort.of(nonNull().getClass());
  }

  public Term term() {
    Term known = resolve().term;
    return known != null ? known : Terms.of(nonNull());
  }

  /** Returns the term as bytecode computes with it, to which a boolean is an int. */
  public Term number() {
    return term().sort() == Sort.BOOL ? Terms.convert(term(), Sort.INT) : term();
  }

  /** Returns the class, which for an enum's constant with a body is the enum. */
  public Class<?> type() {
    return nonNull() instanceof Enum<?> constant
        ? constant.getDeclaringClass()
        : nonNull().getClass();
  }
}
