package dev.solvi.internal.calls;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.FingerprintText;
import dev.solvi.internal.json.Sha256;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Digests of some of the project's classes, by their simple names. Comments, formatting and the
 * names of locals do not count.
 */
public final class CodeDigests {
  /** Stands for the digest of code that could not be read. It agrees with nothing. */
  public static final String UNKNOWN = "unknown";

  private static final int LENGTH = 10;

  private final Map<String, String> texts = new TreeMap<>();
  private final Collection<String> helpers;

  /** Takes the names of the classes whose instances the code may have been given. */
  public CodeDigests(Collection<String> helpers) {
    this.helpers = helpers;
  }

  /** Adds all that a class has and inherits within its project, with what that reaches. */
  public CodeDigests addClass(Class<?> type) {
    var members = new ArrayList<Executable>();
    for (Class<?> each : hierarchyOf(type)) {
      addText(nameOf(type), annotationsOf(each));
      Stream.of(each.getDeclaredFields())
          .sorted(comparing(Field::getName))
          .forEach(field -> addText(nameOf(type), annotationsOf(field)));
      members.addAll(List.of(each.getDeclaredConstructors()));
      members.addAll(List.of(each.getDeclaredMethods()));
    }
    return addMembers(type, members);
  }

  /** Adds some methods of a class, with their annotations and what they reach. */
  public CodeDigests addMembers(Class<?> type, Collection<? extends Executable> members) {
    List<? extends Executable> sorted =
        members.stream()
            .filter(member -> !member.isSynthetic())
            .sorted(comparing(Executable::toString))
            .toList();
    if (sorted.isEmpty()) {
      return this;
    }
    for (Executable member : sorted) {
      addText(nameOf(type), annotationsOf(member));
      Stream.of(member.getParameters()).forEach(each -> addText(nameOf(type), annotationsOf(each)));
    }
    return addCode(type, new FingerprintText(type, List.of()).ofAll(sorted, helpers));
  }

  /** Adds the lambdas of an interface that stand in a top-level class. */
  public CodeDigests addLambdas(Class<?> host, String interfaceName) {
    return addCode(host, new FingerprintText(host, List.of()).ofLambdas(interfaceName, helpers));
  }

  /** The queries that the code calls through its fields are a part of it. */
  private CodeDigests addCode(Class<?> type, String code) {
    Stream.concat(hierarchyOf(type).stream(), Stream.ofNullable(type.getEnclosingClass()))
        .flatMap(each -> Stream.of(each.getDeclaredFields()))
        .map(Field::getType)
        .filter(held -> held.isInterface() && Types.sameProject(held, type))
        .flatMap(held -> Stream.of(held.getMethods()))
        .filter(method -> code.contains(method.getName() + "("))
        .map(QueryAnnotations::textOf)
        .sorted()
        .distinct()
        .forEach(query -> addText(nameOf(type), query));
    return addText(nameOf(type), code);
  }

  /** Adds a text under a name. */
  public CodeDigests addText(String name, String text) {
    if (!text.isEmpty()) {
      texts.merge(name, text + "\n", String::concat);
    }
    return this;
  }

  public Map<String, String> byName() {
    var digests = new TreeMap<String, String>();
    texts.forEach((name, text) -> digests.put(name, Sha256.of(text).substring(0, LENGTH)));
    return digests;
  }

  /** Spells an annotation in a way that depends on neither the JDK nor white space. */
  public static String textOf(Annotation annotation) {
    return QueryAnnotations.textOf(annotation);
  }

  /** Returns a class and its superclasses, as far as they are of its project. */
  public static List<Class<?>> hierarchyOf(Class<?> type) {
    return Stream.<Class<?>>iterate(
            type, each -> each != null && Types.sameProject(each, type), Class::getSuperclass)
        .toList();
  }

  /** An anonymous class goes by the class that it stands in. */
  private static String nameOf(Class<?> type) {
    return type.isAnonymousClass() ? nameOf(type.getEnclosingClass()) : type.getSimpleName();
  }

  private static String annotationsOf(AnnotatedElement element) {
    return Stream.of(element.getDeclaredAnnotations())
        .map(CodeDigests::textOf)
        .sorted()
        .collect(joining(" "));
  }
}
