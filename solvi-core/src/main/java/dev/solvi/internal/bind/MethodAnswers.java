package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what an existing method did into answers, the same way in production and in a build. */
public final class MethodAnswers {
  /** The question whose answer is the class of what a method threw. */
  public static final String THROWS = "(throws)";

  /** The question whose answer is the properties that the project has given that exception. */
  public static final String EXCEPTION = "(exception)";

  /** The question whose answer is what a method changed in its arguments, if anything. */
  public static final String ARGUMENTS = "(arguments)";

  /**
   * The question whose answer is the arguments of each call that wrote, by collaborator and method.
   */
  public static final String WRITES = "(writes)";

  /** The question whose answer is what a method changed in its collaborators' objects, by class. */
  public static final String CHANGED = "(changed)";

  /** The question of a plain result whose method's name is not known. */
  public static final String RESULT = "result";

  /** Causes may form a loop. */
  private static final int MAX_CAUSES = 10;

  private static final ClassValue<Boolean> PUBLISHERS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Flow.Publisher.class.isAssignableFrom(type)
              || Types.extendsNamed(type, "org.reactivestreams.Publisher");
        }
      };

  private MethodAnswers() {}

  /**
   * Returns each property of a record, bean or map as an answer, and any other result, or one
   * without properties, as the answer to the named question.
   */
  public static ObjectNode answers(String question, @Nullable Object result, JsonNode json) {
    ObjectNode answers = Json.object();
    if (result != null
        && !OpaqueValues.isPlaceholder(json)
        && LibraryTypes.withMembers(result, json) instanceof ObjectNode properties) {
      answers.setAll(properties);
      BeanProperties.omittedProperties(json).forEach(answers::putNull);
    }
    return answers.isEmpty() ? answers.set(question, json) : answers;
  }

  /** Returns the class of an exception as an answer. */
  public static ObjectNode thrown(Throwable exception) {
    return Json.object().put(THROWS, exception.getClass().getName());
  }

  /**
   * Returns the properties of an exception, and the first of its causes that is the project's own.
   * Its message is none of them, since it is written for people.
   *
   * @param project a class of the project
   * @throws BindException if a property has no JSON form
   */
  public static ObjectNode propertiesOf(Throwable exception, Class<?> project, Binder binder) {
    ObjectNode properties = binder.propertiesOf(exception, project);
    Stream.iterate(exception.getCause(), Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .filter(
            cause ->
                !Types.isPlatform(cause.getClass()) && Types.sameProject(cause.getClass(), project))
        .findFirst()
        .ifPresent(
            cause ->
                properties
                    .putObject("cause")
                    .<ObjectNode>set(ReservedKeys.VARIANT, VariantNames.of(cause.getClass()))
                    .setAll(binder.propertiesOf(cause, project)));
    return properties;
  }

  /** Returns what a method with this return type gives once it has been waited for. */
  public static JavaType resultType(JavaType returned) {
    Class<?> raw = returned.getRawClass();
    for (Class<?> later : List.of(Future.class, CompletionStage.class)) {
      if (later.isAssignableFrom(raw)) {
        return Types.withoutOptional(returned.findSuperType(later).containedTypeOrUnknown(0));
      }
    }
    if (isMono(raw)) {
      return Types.withoutOptional(Types.contentOf(returned));
    }
    return isPublisher(raw)
        ? TypeFactory.defaultInstance()
            .constructCollectionType(List.class, Types.contentOf(returned))
        : Types.withoutOptional(returned);
  }

  /** Whether this is a {@code Flux}, a {@code Mono} or any other publisher. */
  public static boolean isPublisher(Class<?> type) {
    return PUBLISHERS.get(type);
  }

  /** Whether this is the publisher of one value at most. */
  public static boolean isMono(Class<?> type) {
    return isPublisher(type) && Types.extendsNamed(type, "reactor.core.publisher.Mono");
  }
}
