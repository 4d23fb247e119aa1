package dev.solvi.engine.internal.coverage;

import static java.util.Comparator.comparing;

import dev.solvi.engine.internal.bytecode.ValueDigest;
import dev.solvi.internal.bind.Types;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What probed code calls. A site with two ways has the given id for "no" and the next for "yes".
 * Public for that code alone.
 */
public final class Probe {
  /** A larger collection is data rather than a list of cases that the code tells apart. */
  private static final int MAX_OPTIONS = 256;

  private Probe() {}

  public static void enter(int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null) {
      watch.take(site);
      watch.step(site);
    }
  }

  /** Counts the entry of a method that paths leave out. */
  public static void step(int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null) {
      watch.step(site);
    }
  }

  public static void loop(int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null) {
      watch.loop(site);
    }
  }

  public static void pass(int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null) {
      watch.pass(site);
    }
  }

  public static void turn(boolean yes, int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null) {
      watch.take(yes ? site + 1 : site);
    }
  }

  /** Follows a jump on two numbers. The relation counts from {@code IFEQ}, as the opcodes do. */
  public static void jump(int left, int right, int relation, int site) {
    turn(
        switch (relation) {
          case 0, 1 -> left == right;
          case 2, 3 -> left < right;
          default -> left > right;
        },
        site);
  }

  public static void jump(@Nullable Object left, @Nullable Object right, int site) {
    turn(left == right, site);
  }

  public static void select(int key, int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null) {
      ProbeSites.Table table = watch.sites().table(site);
      watch.take(table.way(key));
    }
  }

  /** Notes that a value meets the labels of a switch. */
  public static void selectBy(@Nullable Object value, int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null && watch.keepsOperands() && value != null) {
      watch.meet(site, value, watch.sites().table(site).labels());
    }
  }

  public static void meet(long left, long right, int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null && watch.keepsOperands()) {
      watch.meet(site, left, List.of(right));
    }
  }

  public static void meet(double left, double right, int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null && watch.keepsOperands()) {
      watch.meet(site, left, List.of(right));
    }
  }

  public static void meet(@Nullable Object left, @Nullable Object right, int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null && watch.keepsOperands() && left != null && right != null) {
      watch.meet(site, left, List.of(right));
    }
  }

  /** Notes that a value is looked up in a collection or among a map's keys. */
  public static void lookUp(@Nullable Object container, @Nullable Object value, int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null && watch.keepsOperands() && value != null && container != null) {
      RunMonitor.pause(1); // a view of the JDK's may call back into the project
      try {
        List<?> options = options(container);
        watch.meet(site, value, options.isEmpty() ? List.of(ComparedValues.NOTHING) : options);
      } catch (RuntimeException ignored) {
        // It was changed by another thread, or is closed. The hint is lost, and the run unharmed.
      } finally {
        RunMonitor.pause(-1);
      }
    }
  }

  /** Notes what the code will compare with some value that is not known here. */
  public static void offer(@Nullable Object wanted, int site) {
    if (wanted instanceof Collection || wanted instanceof Map) {
      lookUp(wanted, ComparedValues.UNKNOWN, site);
    } else {
      meet(ComparedValues.UNKNOWN, wanted, site);
    }
  }

  /** Sorted, since {@code Set.of} has another order in each JVM. */
  private static List<?> options(Object container) {
    if (!Types.isPlatform(container.getClass())) {
      return List.of();
    }
    Collection<?> all =
        container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
    return all.size() > MAX_OPTIONS
        ? List.of()
        : all.stream().filter(ValueDigest::isSimple).sorted(comparing(Object::toString)).toList();
  }

  public static void checkedForNull(Throwable exception) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null) {
      watch.checkedForNull(exception);
    }
  }

  public static void initialising() {
    RunMonitor.pause(1);
  }

  public static void initialised() {
    RunMonitor.pause(-1);
  }

  /** Comes before each call that would end the JVM, on whatever thread, and does not return. */
  public static void exit(int site) {
    RunMonitor watch = RunMonitor.active();
    if (watch != null) {
      watch.stop(RunCoverage.Halt.Cause.EXIT, "called System.exit", site);
    }
    throw new RunMonitor.Stopped("called System.exit");
  }
}
