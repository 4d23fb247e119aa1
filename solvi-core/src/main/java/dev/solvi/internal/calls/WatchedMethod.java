package dev.solvi.internal.calls;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Sha256;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;

/** A method of a collaborator. Immutable. */
public final class WatchedMethod {
  private static final int DIGEST_LENGTH = 12;

  private final Collaborator collaborator;
  private final Method method;
  private final String name;
  private final String overload;
  private final List<JavaType> parameters;
  private final JavaType result;
  private final String declaration;

  WatchedMethod(Collaborator collaborator, Method method) {
    this.collaborator = collaborator;
    this.method = method;
    this.name = collaborator.name() + "." + method.getName();
    this.parameters =
        Stream.of(method.getGenericParameterTypes())
            .map(type -> Types.of(type, method, collaborator.type()))
            .toList();
    this.overload =
        parameters.stream().map(type -> type.getRawClass().getSimpleName()).collect(joining(","));
    this.result =
        MethodAnswers.resultType(
            Types.of(method.getGenericReturnType(), method, collaborator.type()));
    String annotations = QueryAnnotations.textOf(method);
    this.declaration =
        annotations.isEmpty() ? "" : Sha256.of(annotations).substring(0, DIGEST_LENGTH);
  }

  public Collaborator collaborator() {
    return collaborator;
  }

  public Method method() {
    return method;
  }

  /** Returns the name that cases and reports use, such as {@code bureau.score}. */
  public String name() {
    return name;
  }

  /** Returns the simple names of the parameters' types, which tell overloads apart. */
  public String overload() {
    return overload;
  }

  public List<JavaType> parameters() {
    return parameters;
  }

  /** Returns the type of what it gives, inside any {@code Optional} or future. */
  public JavaType result() {
    return result;
  }

  /**
   * Returns a digest of the annotations that say what the method does, as a {@code @Query} does;
   * empty if it has none.
   */
  public String declaration() {
    return declaration;
  }

  @Override
  public String toString() {
    return name + "(" + overload + ")";
  }
}
