package dev.solvi.engine.internal.coverage;

import java.util.Set;

/** Guesses from a method's name, in whatever class, what it does with its operands. */
final class MethodNameHints {
  private static final Set<String> COMPARING =
      Set.of(
          "equals",
          "equalsIgnoreCase",
          "contentEquals",
          "compareTo",
          "compareToIgnoreCase",
          "compare",
          "isBefore",
          "isAfter",
          "isEqual",
          "areEqual",
          "min",
          "max");
  private static final Set<String> SEARCHING =
      Set.of(
          "contains",
          "containsIgnoreCase",
          "startsWith",
          "endsWith",
          "indexOf",
          "lastIndexOf",
          "matches",
          "matcher",
          "split");
  private static final Set<String> LOOKING_UP =
      Set.of(
          "contains",
          "containsKey",
          "get",
          "getOrDefault",
          "indexOf",
          "floorEntry",
          "ceilingEntry",
          "lowerEntry",
          "higherEntry",
          "floorKey",
          "ceilingKey",
          "lowerKey",
          "higherKey",
          "floor",
          "ceiling");
  private static final Set<String> DIVIDING =
      Set.of(
          "divide",
          "divideAndRemainder",
          "divideToIntegralValue",
          "remainder",
          "mod",
          "floorDiv",
          "floorMod");

  private MethodNameHints() {}

  /** Whether it compares its first two operands, or searches one for the other. */
  static boolean compares(String method) {
    return COMPARING.contains(method) || SEARCHING.contains(method);
  }

  /** Whether, on a collection or a map, it looks its first argument up. */
  static boolean looksUp(String method) {
    return LOOKING_UP.contains(method);
  }

  static boolean divides(String method) {
    return DIVIDING.contains(method);
  }
}
