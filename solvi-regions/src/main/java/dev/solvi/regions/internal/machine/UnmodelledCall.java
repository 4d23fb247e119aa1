package dev.solvi.regions.internal.machine;

import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A call that is really made, since nothing is known of it. It makes the result partial. */
public final class UnmodelledCall {
  private UnmodelledCall() {}

  /** A function of scalars stays a term, so that the search can still try other arguments. */
  public static ConcolicValue call(SymbolicMachine machine, LibraryCall call, String why) {
    machine.gap(call + " " + why);
    var real = new ArrayList<@Nullable Object>();
    call.arguments().forEach(argument -> real.add(argument.object()));
    List<Integer> open =
        IntStream.range(0, real.size()).filter(i -> call.get(i).isSymbolic()).boxed().toList();
    ConcolicValue result = machine.heap().imported(Reflection.call(call.member(), real));
    boolean ofScalars =
        call.arguments().stream()
            .allMatch(each -> each.isSymbolic() || !machine.heap().dependsOnInput(each));
    if (open.isEmpty() || !ofScalars || !result.isScalar()) {
      return result;
    }
    var fixed = new ArrayList<>(real);
    open.forEach(i -> fixed.set(i, null));
    Function<List<Object>, Object> body =
        values -> {
          var arguments = new ArrayList<>(fixed);
          for (int i = 0; i < open.size(); i++) {
            ConcolicValue like = call.get(open.get(i));
            arguments.set(
                open.get(i),
                machine.value(Terms.constant(like.sort(), values.get(i)), like.type()).object());
          }
          return ConcolicValue.of(Reflection.call(call.member(), arguments)).term().detail();
        };
    PureFunction callee =
        PureFunction.of(List.of(call.member().toString(), fixed), format(call), body);
    return machine.value(
        Terms.call(callee, result.sort(), open.stream().map(call::term).toArray(Term[]::new)),
        result.type());
  }

  private static String format(LibraryCall call) {
    List<String> shown =
        call.arguments().stream()
            .map(
                each ->
                    each.isSymbolic()
                        ? "%s"
                        : each.isScalar() ? each.term().toString().replace("%", "%%") : "...")
            .toList();
    boolean onAScalar = call.hasReceiver() && call.get(0).isScalar();
    return (onAScalar
            ? shown.get(0) + "." + call.name()
            : call.hasReceiver() ? call.name() : call.toString())
        + "("
        + String.join(", ", shown.subList(call.hasReceiver() ? 1 : 0, shown.size()))
        + ")";
  }
}
