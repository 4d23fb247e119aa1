package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.subject.JavaCodeMethod;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.VariantNames;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads all that comes of an interpreted call, as the engine does of a real one: the awaited result
 * or the exception with its properties, and the changes to the arguments.
 */
record SymbolicOutcomeReader(SymbolicMachine machine, JavaCodeMethod details) {
  private static final Set<String> OF_EVERY_THROWABLE =
      Set.of("message", "localizedMessage", "cause", "stackTrace", "suppressed");

  /** Causes may form a loop. */
  private static final int MAX_CAUSES = 10;

  SymbolicResult of(Supplier<ConcolicValue> call) {
    var reader = new SymbolicResultReader(machine);
    SymbolicResult result = resultOf(call, reader);
    Map<String, SymbolicResult.Change> changes = reader.changes(machine.effects().toTheInput());
    return changes.isEmpty() ? result : new SymbolicResult.Changing(result, changes);
  }

  private SymbolicResult resultOf(Supplier<ConcolicValue> call, SymbolicResultReader reader) {
    ConcolicValue returned;
    try {
      returned = awaited(call.get());
    } catch (ProgramException thrown) {
      return threw(thrown.exception(), reader);
    }
    Method method = details.method();
    JavaType declared =
        MethodAnswers.resultType(Types.of(method.getGenericReturnType(), method, owner()));
    return reader.read(
        returned.passedOn() instanceof Optional<?> optional
            ? machine.heap().imported(optional.orElse(null))
            : returned,
        declared);
  }

  private Class<?> owner() {
    Object receiver = details.receiver();
    return receiver == null ? details.method().getDeclaringClass() : receiver.getClass();
  }

  private ConcolicValue awaited(ConcolicValue value) {
    if (value.undecidedScalar() != null) {
      return value;
    }
    if (value.object() instanceof CompletableFuture<?> stage
        && stage.toCompletableFuture().isDone()) {
      try {
        return machine.heap().imported(stage.toCompletableFuture().join());
      } catch (CompletionException e) {
        throw new ProgramException(requireNonNullElse(e.getCause(), e));
      }
    }
    if (value.isNull()
        || !(MethodAnswers.isPublisher(value.type())
            || value.object() instanceof Future<?>
            || value.object() instanceof CompletionStage<?>)) {
      return value;
    }
    // Reactor makes a Mono callable if it has its value, its error or its supplier at hand.
    if (MethodAnswers.isMono(value.type()) && value.object() instanceof Callable<?>) {
      return machine.invoke(Callable.class.getMethods()[0], List.of(value));
    }
    throw new InterpreterAbort(
        "what a " + value.type().getSimpleName() + " gives later is not followed");
  }

  private SymbolicResult threw(Throwable exception, SymbolicResultReader reader) {
    Map<String, SymbolicResult> properties = propertiesOf(exception, reader);
    Stream.iterate(exception.getCause(), Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .filter(cause -> isOfTheProject(cause.getClass()))
        .findFirst()
        .ifPresent(
            cause ->
                properties.put(
                    "cause",
                    new SymbolicResult.Fields(
                        cause.getClass().getSimpleName(),
                        VariantNames.of(cause.getClass()).asText(),
                        propertiesOf(cause, reader))));
    return new SymbolicResult.Threw(exception.getClass().getName(), properties);
  }

  private Map<String, SymbolicResult> propertiesOf(
      Throwable exception, SymbolicResultReader reader) {
    var properties = new LinkedHashMap<String, SymbolicResult>();
    BeanLayout layout = BeanLayout.of(exception.getClass());
    for (BeanLayout.StateField field : layout.fields()) {
      boolean counts =
          isOfTheProject(field.field().getDeclaringClass())
              || field.valueIn(exception) instanceof Enum<?>;
      if (counts
          && field.exposure() != BeanLayout.Exposure.IGNORED
          && !machine.heap().get(exception, field.field()).isNull()) {
        properties.put(
            field.name(),
            reader.field(exception, field.field(), field.typeIn(Types.of(exception.getClass()))));
      }
    }
    if (!Types.isPlatform(exception.getClass())) {
      BeanProperties.accessors(exception.getClass())
          .forEach(
              (name, accessor) -> {
                if (accessor instanceof Method getter
                    && layout.field(name) == null
                    && !OF_EVERY_THROWABLE.contains(name)
                    && isOfTheProject(getter.getDeclaringClass())) {
                  properties.put(
                      name,
                      reader.read(
                          machine.invoke(getter, List.of(ConcolicValue.of(exception))),
                          Types.of(getter.getGenericReturnType())));
                }
              });
    }
    return properties;
  }

  private boolean isOfTheProject(Class<?> type) {
    return !Types.isPlatform(type) && Types.sameProject(type, owner());
  }
}
