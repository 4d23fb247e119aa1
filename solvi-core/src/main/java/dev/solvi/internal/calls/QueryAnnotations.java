package dev.solvi.internal.calls;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the annotations from which a framework implements an interface's method: a query, or the
 * path of a request. Once they are edited, a recorded answer is one to another question.
 */
final class QueryAnnotations {
  private static final Pattern NAMES =
      Pattern.compile(
          ".*Query|Aggregation|Procedure|Select|Insert|Update|Delete|Sql(Update|Batch|Call)"
              + "|Lock|Modifying"
              + "|.*Mapping|.*Exchange|RequestLine|Path|GET|POST|PUT|PATCH|DELETE");

  private QueryAnnotations() {}

  /** Returns them in a spelling that depends on neither the JDK nor white space; else nothing. */
  static String textOf(Method method) {
    return Stream.of(method.getAnnotations())
        .filter(annotation -> NAMES.matcher(annotation.annotationType().getSimpleName()).matches())
        .map(QueryAnnotations::textOf)
        .sorted()
        .collect(joining(" "));
  }

  /** Members at their defaults are left out, since a library's next version may add some. */
  static String textOf(Annotation annotation) {
    var text = new StringBuilder(annotation.annotationType().getSimpleName());
    Stream.of(annotation.annotationType().getDeclaredMethods())
        .filter(member -> member.getParameterCount() == 0 && member.trySetAccessible())
        .sorted(comparing(Method::getName))
        .forEach(
            member -> {
              String value = valueOf(member, annotation);
              Object standard = member.getDefaultValue();
              if (standard == null || !value.equals(spelling(standard))) {
                text.append(' ').append(member.getName()).append('=').append(value);
              }
            });
    return text.toString();
  }

  private static String valueOf(Method member, Annotation annotation) {
    try {
      return spelling(member.invoke(annotation));
    } catch (ReflectiveOperationException e) {
      return ""; // it names a class that is not there, and so can be of no use to the framework
    }
  }

  private static String spelling(Object value) {
    if (value.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(value))
          .mapToObj(i -> spelling(Array.get(value, i)))
          .collect(joining(","));
    }
    return value instanceof Annotation nested
        ? textOf(nested)
        : value.toString().strip().replaceAll("\\s+", " ");
  }
}
