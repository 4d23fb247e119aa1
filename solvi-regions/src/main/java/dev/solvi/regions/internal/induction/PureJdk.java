package dev.solvi.regions.internal.induction;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The part of the JDK that gives equal results for equal arguments, and changes only those. */
final class PureJdk {
  private static final Pattern CLASSES =
      Pattern.compile(
          "java\\.lang\\.(String(Builder)?|CharSequence|(Strict)?Math|Number|Integer|Long|Short|Byte|Double"
              + "|Float|Boolean|Character|Enum|Record|Object|Comparable|Iterable|Throwable|\\w*Exception)"
              + "|java\\.math\\..*|java\\.text\\.(Normalizer.*|DecimalFormat\\w*|NumberFormat)"
              + "|java\\.time\\.(Local\\w+|Year\\w*|Month\\w*|DayOfWeek|Period|Duration|Instant|format\\..*|temporal\\..*|chrono\\.ChronoLocal\\w+)"
              + "|java\\.util\\.(\\w*(List|Set|Deque|Queue|Collections?|Iterator|Exception|Statistics)|Optional\\w*"
              + "|(Hash|LinkedHash|Tree|Enum|Sorted|Navigable)?Map(\\$Entry)?|Arrays|Objects|Comparator"
              + "|StringJoiner|Locale|HexFormat|Base64.*|zip\\.CRC32|(regex|function|stream)\\..*)"
              + "|java\\.nio\\.charset\\.StandardCharsets|java\\.security\\.MessageDigest");
  private static final Pattern METHODS =
      Pattern.compile(
          "now|random|shuffle|intern|parallel.*|get(Integer|Long|Boolean|Class|StackTrace|(Localized)?Message)"
              + "|printStackTrace|setDefault|wait|notify.*|identityToString");
  private static final Pattern LIST_WRITES =
      Pattern.compile(
          "(add|remove|retain|replace|set|clear|sort|reverse|swap|rotate|fill|copy)(All|If|First|Last)?");

  private PureJdk() {}

  static boolean has(Class<?> type) {
    return CLASSES.matcher(type.getName()).matches();
  }

  /** An object's own hash is left to chance. */
  static boolean has(Executable member) {
    return has(member.getDeclaringClass())
        && !METHODS.matcher(member.getName()).matches()
        && !(member.getName().equals("hashCode")
            && (member.getDeclaringClass() == Object.class
                || member.getDeclaringClass() == Enum.class));
  }

  /** Whether a call may change a list that it is given. */
  static boolean mayChangeAList(Executable member) {
    Class<?> owner = member.getDeclaringClass();
    boolean ofLists =
        owner.isAssignableFrom(ArrayList.class)
            || owner == Collections.class
            || Iterator.class.isAssignableFrom(owner);
    return (ofLists && LIST_WRITES.matcher(member.getName()).matches())
        || member.getName().equals("toCollection");
  }

  /** Whether a call may change an array that it is given, or give a view through which one can. */
  static boolean mayChangeAnArray(Executable member) {
    return member instanceof Method
        && Stream.of(member.getParameterTypes()).anyMatch(Class::isArray)
        && !member
            .getName()
            .matches(
                "stream|of|copyOf(Range)?|equals|hashCode|hash|toString|format|formatted|valueOf");
  }
}
