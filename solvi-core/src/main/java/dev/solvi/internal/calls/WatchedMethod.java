package dev.solvi.internal.calls;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Sha256;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
  private final CallEffect effect;
  private final boolean overloaded;
  private final boolean wrapsATask;
  private final List<UnseenCode> unseen;

  WatchedMethod(Collaborator collaborator, Method method, List<UnseenCode> unseen) {
    this.unseen = unseen;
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
    this.effect = CallEffects.of(collaborator.type(), method, givesNothing());
    this.wrapsATask = CallEffects.wrapsATask(collaborator.type(), method);
    this.overloaded =
        Stream.of(collaborator.type().getMethods())
            .anyMatch(
                other ->
                    other.getName().equals(method.getName())
                        && !other.isBridge()
                        && other.getParameterCount() == method.getParameterCount()
                        && !Arrays.equals(other.getParameterTypes(), method.getParameterTypes()));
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

  /** Whether another method could be called with the same name and as many arguments. */
  public boolean isOverloaded() {
    return overloaded;
  }

  public List<JavaType> parameters() {
    return parameters;
  }

  /** Returns the type of what it gives, inside any {@code Optional} or future. */
  public JavaType result() {
    return result;
  }

  /** Does the same for one call, as of {@code <T> T get(Class<T> type)}. */
  public JavaType resultFor(@Nullable Object[] arguments) {
    for (Object argument : result.isJavaLangObject() ? arguments : new Object[0]) {
      if (argument instanceof Class<?> type) {
        return Types.of(type);
      }
    }
    return result;
  }

  /** Returns a value as the future of this method holds it: in an optional, if it has one. */
  public @Nullable Object inItsOptional(@Nullable Object value) {
    JavaType future = Types.of(method.getGenericReturnType(), method, collaborator.type());
    return Optionals.wrap(value, future.containedTypeOrUnknown(0).getRawClass());
  }

  /** Whether it is void, or gives a future of nothing. */
  public boolean givesNothing() {
    return result.hasRawClass(void.class) || result.hasRawClass(Void.class);
  }

  /**
   * Whether it only times or traces the {@code Runnable} that it takes, which is the decision's.
   */
  public boolean wrapsATask() {
    return wrapsATask;
  }

  /** Returns its effect as far as its name and types tell. */
  public CallEffect effect() {
    return effect;
  }

  /**
   * Returns a digest of the annotations that say what the method does, as a {@code @Query} does;
   * empty if it has none.
   */
  public String declaration() {
    return declaration;
  }

  /** Returns the project's code behind it, which a build does not run. */
  List<UnseenCode> unseen() {
    return unseen;
  }

  @Override
  public String toString() {
    return name + "(" + overload + ")";
  }
}
