package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.SmtProblem.integer;
import static dev.solvi.regions.internal.smt.SmtProblem.s;

import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Encodes a function of one character by its results for all chars. Beyond those it is unknown. */
final class CharacterTable {
  private static final char FIRST_PRINTABLE = ' ';
  private static final char LAST_PRINTABLE = '~';
  private static final Map<PureFunction, List<Run>> TABLES = new ConcurrentHashMap<>();

  /** From a char on, the result is a truth value, a number, or the char's code plus a number. */
  private record Run(int from, Object value, boolean addsTheCode) {
    Object at(int code) {
      return addsTheCode ? (Object) ((Integer) value + code) : value;
    }

    String expression(String code) {
      String constant = value instanceof Integer number ? integer(number) : value.toString();
      return addsTheCode ? s("+", code, constant) : constant;
    }
  }

  private CharacterTable() {}

  static String encode(Term call, SmtEncoding encoding) {
    SmtProblem script = encoding.script;
    String code = encoding.of(call.argument(0));
    List<Run> runs = TABLES.computeIfAbsent((PureFunction) call.detail(), CharacterTable::runsOf);
    if (encoding.approximate) {
      script.assume(s("<=", integer(FIRST_PRINTABLE), code, integer(LAST_PRINTABLE)));
      return search(runs.stream().filter(run -> run.from() <= LAST_PRINTABLE).toList(), code);
    }
    String unknown =
        call.sort() == Sort.BOOL
            ? script.declare("Bool")
            : new IntegerEncoder(encoding, script).within(call.bounds());
    String isAChar = s("<=", "0", code, integer(Character.MAX_VALUE));
    return s("ite", isAChar, search(runs, code), unknown);
  }

  private static List<Run> runsOf(PureFunction function) {
    var runs = new ArrayList<Run>();
    for (int code = 0; code <= Character.MAX_VALUE; code++) {
      Object result = function.body().apply(List.of(code));
      if (runs.isEmpty() || !runs.get(runs.size() - 1).at(code).equals(result)) {
        runs.add(
            result instanceof Integer number
                    && !function.body().apply(List.of(code + 1)).equals(result)
                ? new Run(code, number - code, true)
                : new Run(code, result, false));
      }
    }
    return runs;
  }

  /** Returns a binary search, as a chain of a thousand choices would nest too deep. */
  private static String search(List<Run> runs, String code) {
    if (runs.size() == 1) {
      return runs.get(0).expression(code);
    }
    int middle = runs.size() / 2;
    return s(
        "ite",
        s("<", code, integer(runs.get(middle).from())),
        search(runs.subList(0, middle), code),
        search(runs.subList(middle, runs.size()), code));
  }
}
