package dev.solvi.regions.internal.induction;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpretedLambda;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.term.Sort;
import java.lang.reflect.Constructor;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a call that is not interpreted may change. One that is not known here may change all. */
final class LibraryEffects {
  private static final Set<Class<?>> VALUES =
      Set.of(
          Optional.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class,
          BigInteger.class,
          MathContext.class,
          Pattern.class,
          Class.class);

  /** Classes whose constructors and static methods only read their arguments. */
  private static final Set<Class<?>> MAKERS =
      Set.of(
          Math.class,
          StrictMath.class,
          Objects.class,
          Enum.class,
          Object.class,
          List.class,
          Set.class,
          Map.class,
          Stream.class,
          IntStream.class,
          LongStream.class,
          DoubleStream.class,
          Comparator.class,
          Collectors.class,
          ArrayList.class,
          LinkedList.class,
          ArrayDeque.class,
          HashSet.class,
          LinkedHashSet.class,
          TreeSet.class,
          EnumSet.class,
          HashMap.class,
          LinkedHashMap.class,
          TreeMap.class,
          EnumMap.class,
          StringBuilder.class);

  private static final Pattern READS =
      Pattern.compile(
          "get(First|Last|Key|Value|OrDefault)?|contains(All|Key|Value)?|size|isEmpty|(last)?[iI]ndexOf"
              + "|iterator|stream|forEach|entrySet|keySet|values|equals|hashCode|toString|clone"
              + "|(first|last|floor|ceiling|lower|higher)(Key|Entry)?|length|charAt");
  private static final Pattern STATIC_READS =
      Pattern.compile(
          "stream|asList|copyOf(Range)?|equals|toString|unmodifiable.*|empty.*|singleton.*|min|max|frequency");

  private LibraryEffects() {}

  /** Notes the changes of a call that is about to be made. */
  static void note(LibraryCall call, ChangeLog changes) {
    if (!isUnderstood(call)) {
      changes.changed(null, call.toString());
      return;
    }
    for (int i = 0; i < call.count(); i++) {
      ConcolicValue argument = call.get(i).unlessNull();
      Object object = argument.isDeferred() ? null : argument.object();
      boolean written =
          (i == 0 && call.hasReceiver())
              ? (object != null && !isAValue(object.getClass()) && !onlyReads(call, object))
              : (call.name().matches("get.*|toArray|to.*Chars") && call.parameter(i).isArray());
      if (written || isUsedUp(object) || isAnExecutedCallback(object, call.parameter(i))) {
        changes.changed(object, "contents");
      }
    }
  }

  /** Whether a call gives an object that shares no state with any other. */
  static boolean makes(LibraryCall call) {
    return call.member() instanceof Constructor<?>
        ? MAKERS.contains(call.owner()) || Throwable.class.isAssignableFrom(call.owner())
        : isUnderstood(call)
            && (BaseStream.class.isAssignableFrom(call.result())
                || call.is("iterator/1", "Pattern.matcher", "clone/1")
                || call.owner() == Collectors.class);
  }

  private static boolean isUnderstood(LibraryCall call) {
    Class<?> owner = call.owner();
    if (!Types.isPlatform(owner)) {
      return false;
    } else if (call.hasReceiver()) {
      // What an iterator, a matcher or a stream writes, it writes to another object.
      return !(call.concerns(Iterator.class) && !call.is("hasNext/1", "next/1"))
          && !(call.concerns(Matcher.class) && call.name().startsWith("append"))
          && !call.name().matches("drainTo|onClose|newInstance");
    } else if (owner == Arrays.class || owner == Collections.class) {
      return STATIC_READS.matcher(call.name()).matches();
    } else if (owner == Collectors.class) {
      return Stream.of(call.member().getParameterTypes()).noneMatch(Supplier.class::equals);
    }
    return (MAKERS.contains(owner) || isAValue(owner) || Throwable.class.isAssignableFrom(owner))
        && !call.name().matches("random|toChars");
  }

  private static boolean isAValue(Class<?> type) {
    return Sort.of(type) != Sort.OTHER
        || VALUES.contains(type)
        || type.getPackageName().matches("java\\.time(\\.temporal)?|java\\.util\\.function");
  }

  /** A {@code LinkedHashMap} may keep the order in which it is read. */
  private static boolean onlyReads(LibraryCall call, Object receiver) {
    if (call.owner().getPackageName().equals("java.util.function")
        || call.owner() == Comparator.class) {
      return Types.isPlatform(receiver.getClass()) || InterpretedLambda.ofProxy(receiver) != null;
    }
    boolean holder =
        receiver instanceof Collection<?>
            || receiver instanceof Map.Entry<?, ?>
            || receiver instanceof StringBuilder
            || receiver.getClass().isArray()
            || (receiver instanceof Map<?, ?> && !(receiver instanceof LinkedHashMap<?, ?>));
    return call.is("getClass/1")
        || (call.is("equals/2") && call.owner() == Object.class)
        || (holder && READS.matcher(call.name()).matches());
  }

  private static boolean isUsedUp(@Nullable Object object) {
    return object instanceof Iterator<?>
        || object instanceof BaseStream<?, ?>
        || object instanceof Spliterator<?>
        || object instanceof Collector<?, ?, ?>;
  }

  /** The JDK may run a function from before the run for real, and so out of sight. */
  private static boolean isAnExecutedCallback(@Nullable Object object, Class<?> parameter) {
    return object != null
        && parameter.isAnnotationPresent(FunctionalInterface.class)
        && !Types.isPlatform(object.getClass())
        && InterpretedLambda.ofProxy(object) == null;
  }
}
