package dev.solvi.engine.internal.coverage;

import java.util.regex.Pattern;

/** Guesses from a method's name, in whatever class, what it does with its operands. */
final class MethodNameHints {
  private static final Pattern COMPARING =
      Pattern.compile(
          "(equals|compareTo)(IgnoreCase)?|contentEquals|compare|is(Before|After|Equal)|areEqual|min|max");
  private static final Pattern SEARCHING =
      Pattern.compile(
          "contains(IgnoreCase)?|(starts|ends)With|indexOf|lastIndexOf|matches|matcher|split");
  private static final Pattern LOOKING_UP =
      Pattern.compile(
          "contains(Key)?|get(OrDefault)?|indexOf|floor|ceiling|(floor|ceiling|lower|higher)(Entry|Key)");
  private static final Pattern DIVIDING =
      Pattern.compile("divide(AndRemainder|ToIntegralValue)?|remainder|mod|floor(Div|Mod)");

  private MethodNameHints() {}

  /** Whether it compares its first two operands, or searches one for the other. */
  static boolean compares(String method) {
    return COMPARING.matcher(method).matches() || SEARCHING.matcher(method).matches();
  }

  /** Whether, on a collection or a map, it looks its first argument up. */
  static boolean looksUp(String method) {
    return LOOKING_UP.matcher(method).matches();
  }

  static boolean divides(String method) {
    return DIVIDING.matcher(method).matches();
  }
}
