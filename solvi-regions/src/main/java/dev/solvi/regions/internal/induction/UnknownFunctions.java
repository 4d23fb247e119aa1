package dev.solvi.regions.internal.induction;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Calls of which only this is known: they change nothing, and equal arguments give equal outcomes.
 * Each result is a variable that both versions share.
 */
final class UnknownFunctions {
  private static final Pattern READS_THE_WORLD =
      Pattern.compile("now|random|intern|get(Integer|Long|Boolean|Chars|Bytes)");
  private static final Pattern NEVER_THROWS =
      Pattern.compile(
          "(String|BigDecimal|LocalDate|Integer|Long|Double)\\.(hashCode|equals|toString|compareTo)"
              + "|Character\\.(is|to(Upp|Low))\\w+|String\\.replace|BigDecimal\\.(scale|precision)"
              + "|(Strict)?Math\\.(pow|exp|log|log10|sin|cos|tan|atan|cbrt)");

  /** Stands for whatever a call does in the place of returning, be it that it never ends. */
  static final class UnknownFailure extends RuntimeException {}

  private final AbstractRun run;
  private final List<Object> failures = new ArrayList<>();

  UnknownFunctions(AbstractRun run) {
    this.run = run;
  }

  /** Returns the calls that did not return. Only the same call is known to fail in the same way. */
  List<Object> failures() {
    return failures;
  }

  /** Whether a call is of the JDK, on values, of which one depends on the input. */
  static boolean isAFunctionOfValues(LibraryCall call) {
    Class<?> owner = call.owner();
    boolean ofValues =
        (Sort.of(owner) != Sort.OTHER && !Enum.class.isAssignableFrom(owner))
            || owner == Math.class
            || owner == StrictMath.class
            || call.is("Objects.hash", "Objects.hashCode")
            || (call.is("hashCode/1") && call.get(0).isScalar());
    return ofValues
        && Types.isPlatform(call.result())
        && Sort.of(call.result()) != Sort.OTHER
        && !READS_THE_WORLD.matcher(call.name()).matches();
  }

  /** Returns the outcome of such a call, or null if an argument is no value. */
  @Nullable ConcolicValue ofTheJdk(LibraryCall call) {
    var key = new ArrayList<Object>(List.of(call.member().toString()));
    var terms = new ArrayList<Term>();
    for (int i = 0; i < call.count(); i++) {
      ConcolicValue argument = call.get(i);
      boolean spread = call.member().isVarArgs() && i == call.count() - 1;
      if (spread && argument.object() instanceof Object[] array && !run.isStandIn(array)) {
        key.add(array.length);
        if (!run.machine().heap().elements(array).allMatch(each -> describe(each, key, terms))) {
          return null;
        }
      } else if (!describe(argument, key, terms)) {
        return null;
      }
    }
    if (terms.stream().allMatch(Term::isConstant)) {
      return null;
    }
    boolean safe =
        (NEVER_THROWS.matcher(call.qualifiedName()).matches() && !key.contains("null"))
            || call.is("hashCode/1", "Objects.hash", "Objects.hashCode");
    return result(key, terms, call.result(), !safe);
  }

  /** A project's enum may have a text of its own, and has another hash in each build. */
  private boolean describe(ConcolicValue value, List<Object> key, List<Term> terms) {
    if (value.isScalar() && Types.isPlatform(value.type())) {
      key.add(value.type());
      terms.add(value.term());
      return run.machine().recorder().isFollowed(value.term());
    }
    key.add(value.isNull() ? "null" : value.nonNull());
    return value.isNull()
        || value.object() instanceof Locale
        || value.object() instanceof MathContext;
  }

  /** Returns what a function gives for a list of the JDK's scalars. */
  ConcolicValue ofAList(Object function, OpenList list, Class<?> type) {
    ValueShape shape = list.shapeOfItems(ValueShape.EMPTY, Integer.MAX_VALUE);
    ValueShape present = shape instanceof ValueShape.OrNull orNull ? orNull.present() : shape;
    if (!(present instanceof ValueShape.Empty
        || (present instanceof ValueShape.Scalar scalar && Types.isPlatform(scalar.type())))) {
      throw run.refuse("the items of a stream are no plain values");
    }
    return result(List.of(function, shape.toString()), list.terms(shape), type, false);
  }

  private ConcolicValue result(
      Object function, List<Term> arguments, Class<?> type, boolean mayFail) {
    if (mayFail) {
      failIfItDoes(function, arguments);
    }
    return run.machine().value(run.unknown(function, arguments, type), type);
  }

  /** Returns the value of a shape that a function gives for some terms, unless it fails. */
  ConcolicValue shaped(Object function, List<Term> arguments, ValueShape shape) {
    failIfItDoes(function, arguments);
    return run.anyOf(shape, List.of(function, run.occasionOf(function, arguments)));
  }

  /** Branches on whether a function fails for some terms, and then throws into the running code. */
  void failIfItDoes(Object function, List<Term> arguments) {
    Object call = List.of(function, run.occasionOf(function, arguments));
    if (run.machine().decide(run.free().of(List.of(call, "fails"), boolean.class))) {
      throw failure(call);
    }
  }

  /** Returns what to throw for a call that is known to fail, but not how. */
  ProgramException failure(Object call) {
    if (run.machine().calls().isInsideATry()) {
      throw run.refuse("it is not known whether a catch takes what a call throws");
    }
    failures.add(call);
    return new ProgramException(new UnknownFailure());
  }
}
