package dev.solvi.engine.internal.mutants;

import dev.solvi.engine.internal.mutants.MutantSwitchInserter.Position;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the project in which one mutant after another is switched on, and which knows whether
 * its state is still as its initialisers and its set-up left it. A JVM has one open at a time.
 */
public final class MutantSwitch implements AutoCloseable {
  private static final int NONE = -1;

  private static volatile int chosen = NONE;
  private static volatile @Nullable MutantSwitch open;

  private final ClassLoader loader;
  private final Function<Mutant, Optional<Position>> positions;
  private final StateSnapshot state;
  private final List<Replaced> replaced = new ArrayList<>();
  private volatile @Nullable List<Object> madeInSetUp;
  private volatile boolean spoilt;

  private record Replaced(Field field, @Nullable Object holder, @Nullable Object original) {}

  MutantSwitch(ClassLoader loader, Function<Mutant, Optional<Position>> positions) {
    this.loader = loader;
    this.positions = positions;
    this.state = new StateSnapshot(loader);
  }

  MutantSwitch open() {
    open = this;
    return this;
  }

  public ClassLoader loader() {
    return loader;
  }

  /** Whether a mutant is in this copy. Those of constructors, for one, never are. */
  public boolean has(Mutant mutant) {
    return positions.apply(mutant).isPresent();
  }

  /** Sets something up, and from then on watches each object of the project's that this made. */
  public <T> T setUp(Supplier<T> work) {
    List<Object> made = Collections.synchronizedList(new ArrayList<>());
    madeInSetUp = made;
    try {
      return work.get();
    } finally {
      madeInSetUp = null;
      List.copyOf(made).forEach(state::add);
    }
  }

  /** Watches an object from now on, with all that it holds. */
  public void watch(@Nullable Object object) {
    state.add(object);
  }

  /**
   * Switches a mutant on. That of a constant runs the project's code, and this returns false if
   * that throws.
   */
  public boolean on(Mutant mutant) {
    Position position = positions.apply(mutant).orElseThrow();
    chosen = position.number();
    try {
      if (position.constant() != null) {
        Class<?> owner = Class.forName(mutant.method().className(), true, loader);
        Method computation = owner.getDeclaredMethod(position.method());
        computation.setAccessible(true);
        replaceConstant(owner.getDeclaredField(position.constant()), computation.invoke(null));
      }
      return true;
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  /** An enum constant keeps its identity, and takes on the fields of the changed one. */
  private void replaceConstant(Field constant, @Nullable Object value)
      throws IllegalAccessException {
    if (!constant.isEnumConstant()) {
      replace(constant, null, value);
      return;
    }
    constant.setAccessible(true);
    Object holder = constant.get(null);
    for (Field field : StateSnapshot.instanceFields(holder.getClass())) {
      replace(field, holder, field.get(value));
    }
  }

  private void replace(Field field, @Nullable Object holder, @Nullable Object value)
      throws IllegalAccessException {
    field.setAccessible(true);
    replaced.add(new Replaced(field, holder, field.get(holder)));
    field.set(holder, value);
  }

  /** Goes back to the unchanged code. */
  public void off() {
    chosen = NONE;
    try {
      for (Replaced each : replaced) {
        each.field.set(each.holder, each.original);
      }
    } catch (IllegalAccessException e) {
      spoilt = true;
    }
    replaced.clear();
  }

  /** Whether nothing that has run has left a trace. False too if that cannot be told. */
  public boolean isAsNew() {
    return !spoilt && state.isUnchanged();
  }

  @Override
  public void close() {
    open = null;
  }

  /** Is called by a method with mutants, and returns the number of the one that is on. */
  public static int chosen() {
    return chosen;
  }

  /** Is called as a constructor returns. */
  public static void made(Object object) {
    MutantSwitch copy = open;
    List<Object> made = copy == null ? null : copy.madeInSetUp;
    if (made != null) {
      made.add(object);
    }
  }

  /** Is called as a static initialiser returns. What it computed under a mutant may be changed. */
  public static void initialised(Class<?> type) {
    MutantSwitch copy = open;
    if (copy == null || chosen != NONE) {
      spoil();
    } else {
      copy.state.addStaticsOf(type);
    }
  }

  /** Is called as a static initialiser throws, or a class is loaded that cannot be watched. */
  public static void spoil() {
    MutantSwitch copy = open;
    if (copy != null) {
      copy.spoilt = true;
    }
  }
}
