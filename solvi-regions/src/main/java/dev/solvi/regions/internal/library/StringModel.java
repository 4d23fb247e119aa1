package dev.solvi.regions.internal.library;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterReflection;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Bounds;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Method;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code String} and {@code StringBuilder}. */
final class StringModel implements LibraryModel {
  private static final Method TO_STRING = JdkModels.method(Object.class, "toString");
  private static final PureFunction VALUE_OF =
      PureFunction.of("valueOf", "%s", values -> values.get(0).toString());
  private static final PureFunction OF_A_CHAR =
      PureFunction.of("char", "%s", values -> Character.toString((Integer) values.get(0)));

  /** All that {@code Character.isWhitespace} holds for. */
  private static final String BLANK =
      "[\t-\r\u001c- \u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000]*";

  private final SymbolicMachine machine;
  private final IdentityHashMap<Object, Term> builders = new IdentityHashMap<>();

  StringModel(SymbolicMachine machine) {
    this.machine = machine;
  }

  Term of(ConcolicValue value) {
    ConcolicValue.OrNull open = value.undecidedScalar();
    if (open != null && open.value().isScalar() && open.value().sort() != Sort.CHOICE) {
      Term text = of(open.value());
      return Terms.named(Terms.choose(open.absent(), Terms.of("null"), text), "%s", text);
    }
    if (value.isNull()) {
      return Terms.of("null");
    }
    if (!value.isScalar() || value.sort() == Sort.CHOICE) {
      return of(machine.invoke(TO_STRING, List.of(value)));
    }
    return value.sort() == Sort.TEXT
        ? value.term()
        : Terms.call(
            value.object() instanceof Character ? OF_A_CHAR : VALUE_OF, Sort.TEXT, value.term());
  }

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.concerns(StringBuilder.class)) {
      return ofABuilder(call);
    }
    if ((call.is("toString/1") && call.get(0).isScalar())
        || (call.is("String.valueOf") && !call.parameter(0).isArray())) {
      return machine.value(of(call.get(0)));
    }
    if (call.is("String.format", "String.formatted", "toString/1")) {
      return new FormattedText(machine).of(call);
    }
    Term result =
        call.hasReceiver() && call.concerns(String.class) ? operation(call, call.term(0)) : null;
    return result == null ? null : machine.value(result, call.result());
  }

  private @Nullable ConcolicValue ofABuilder(LibraryCall call) {
    if (call.is("new/1") && call.get(0).sort() == Sort.TEXT) {
      return appended(new StringBuilder(), call.term(0));
    }
    if (call.is("append/2") && !call.parameter(1).isArray()) {
      return appended((StringBuilder) call.get(0).nonNull(), of(call.get(1)));
    }
    if (call.is("setLength/2") && call.term(1).equals(Terms.of(0))) {
      builders.remove(call.get(0).nonNull());
      return ConcolicValue.of(call.execute());
    }
    if (call.is("length/1", "isEmpty/1")) {
      return machine.value(
          requireNonNull(operation(call, textIn((StringBuilder) call.get(0).nonNull()))));
    }
    return call.is("toString/1")
        ? machine.value(textIn((StringBuilder) call.get(0).nonNull()))
        : null;
  }

  private Term textIn(StringBuilder builder) {
    Term known = builders.get(builder);
    return known != null && builder.toString().equals(machine.value(known).object())
        ? known
        : Terms.of(builder.toString());
  }

  private ConcolicValue appended(StringBuilder builder, Term more) {
    builders.put(builder, Terms.concat(textIn(builder), more));
    machine.heap().markDependent(builder.append(machine.value(more).object()));
    return ConcolicValue.of(builder);
  }

  private @Nullable Term operation(LibraryCall call, Term text) {
    Term length = Terms.apply(Op.LENGTH, Sort.INT, text);
    return switch (call.form()) {
      case "length/1" -> length;
      case "isEmpty/1" -> Terms.named(Conditions.equal(text, Terms.of("")), "%s.isEmpty()", text);
      case "isBlank/1" ->
          Terms.named(Terms.detailed(Op.MATCHES, Sort.BOOL, BLANK, text), "%s.isBlank()", text);
      case "intern/1" -> text;
      case "concat/2" -> Terms.concat(text, call.term(1));
      case "contains/2" ->
          call.get(1).sort() == Sort.TEXT
              ? Terms.apply(Op.CONTAINS, Sort.BOOL, text, call.term(1))
              : null;
      case "startsWith/2" -> Terms.apply(Op.STARTS_WITH, Sort.BOOL, text, call.term(1));
      case "endsWith/2" -> Terms.apply(Op.ENDS_WITH, Sort.BOOL, text, call.term(1));
      case "indexOf/2" -> indexOf(text, call.term(1));
      case "charAt/2" -> {
        Term at = call.term(1);
        Term inside =
            Conditions.and(Conditions.atMost(Terms.of(0), at), Conditions.less(at, length));
        machine.require(inside, StringIndexOutOfBoundsException::new);
        yield Terms.apply(Op.CHAR_AT, Sort.INT, text, at);
      }
      case "substring/2", "substring/3" -> {
        Term end = call.count() == 3 ? call.term(2) : length;
        machine.require(
            Conditions.and(
                Conditions.atMost(Terms.of(0), call.term(1)),
                Conditions.atMost(call.term(1), end),
                Conditions.atMost(end, length)),
            StringIndexOutOfBoundsException::new);
        yield Terms.apply(Op.SUBSTRING, Sort.TEXT, text, call.term(1), end);
      }
      case "equalsIgnoreCase/2" ->
          call.get(1).isNull() ? Conditions.FALSE : ignoringCase(text, call.term(1));
      case "trim/1", "strip/1" -> normalized(call, PureFunction.Law.TRIMS);
      case "toUpperCase/1", "toUpperCase/2", "toLowerCase/1", "toLowerCase/2" ->
          normalized(call, PureFunction.Law.NORMALIZES);
      default -> null;
    };
  }

  private Term indexOf(Term text, Term wanted) {
    if (wanted.sort() == Sort.TEXT) {
      return Terms.apply(Op.INDEX_OF, Sort.INT, text, wanted);
    }
    Bounds bounds = wanted.bounds();
    boolean isACodePoint =
        (bounds.low().signum() >= 0 && bounds.high().intValue() <= Character.MAX_CODE_POINT)
            || machine.decide(Conditions.between(wanted, 0, Character.MAX_CODE_POINT));
    return isACodePoint ? indexOf(text, Terms.call(OF_A_CHAR, Sort.TEXT, wanted)) : Terms.of(-1);
  }

  private static String fold(List<Object> values) {
    return ((String) values.get(0))
        .codePoints()
        .map(c -> Character.toLowerCase(Character.toUpperCase(c)))
        .mapToObj(Character::toString)
        .collect(joining());
  }

  private static Term ignoringCase(Term a, Term b) {
    PureFunction folded =
        PureFunction.of("fold", "%s", StringModel::fold).obeying(PureFunction.Law.NORMALIZES);
    return Terms.named(
        Conditions.equal(Terms.call(folded, Sort.TEXT, a), Terms.call(folded, Sort.TEXT, b)),
        "%s.equalsIgnoreCase(%s)",
        a.isConstant() ? b : a,
        a.isConstant() ? a : b);
  }

  private static Term normalized(LibraryCall call, PureFunction.Law law) {
    List<Object> settings = call.arguments().stream().skip(1).map(ConcolicValue::nonNull).toList();
    Function<List<Object>, Object> body =
        values -> {
          List<Object> arguments = Stream.concat(values.stream(), settings.stream()).toList();
          return requireNonNull(InterpreterReflection.call(call.member(), arguments));
        };
    var function =
        PureFunction.of(List.of(call.member(), settings), "%s." + call.name() + "()", body);
    return Terms.call(function.obeying(law), Sort.TEXT, call.term(0));
  }
}
