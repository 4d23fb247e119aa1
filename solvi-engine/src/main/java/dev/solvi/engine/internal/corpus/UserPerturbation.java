package dev.solvi.engine.internal.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.solvi.engine.internal.live.LiveGuard;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.run.UserCodeScope;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A user's own perturbation: a static method from a value to the changed value. */
final class UserPerturbation implements UnaryOperator<JsonNode> {
  private final LiveGuard liveGuard = new LiveGuard();
  private final Method method;
  private final Binder.Reader argument;

  private UserPerturbation(Method method) {
    this.method = method;
    this.argument =
        Binder.standard()
            .reader(
                TypeFactory.defaultInstance().constructType(method.getGenericParameterTypes()[0]));
    method.setAccessible(true);
  }

  static UserPerturbation load(JsonMembers entry, String reference, SubjectLoader subjects) {
    List<Method> methods;
    try {
      methods =
          subjects.methods(reference).stream()
              .filter(method -> Modifier.isStatic(method.getModifiers()))
              .filter(
                  method -> method.getParameterCount() == 1 && method.getReturnType() != void.class)
              .toList();
    } catch (SubjectException e) {
      throw entry.refusal(e.getMessage());
    }
    if (methods.size() != 1) {
      throw entry.refusal(
          reference + " must be one static method that takes a value and returns the changed one");
    }
    return new UserPerturbation(methods.get(0));
  }

  @Override
  public JsonNode apply(JsonNode value) {
    if (value.isNull()) {
      return value;
    }
    return UserCodeScope.inContextOf(
        method.getDeclaringClass().getClassLoader(),
        () ->
            liveGuard.run(
                () -> changed(value),
                effect -> {
                  throw new RowException("the perturbation " + effect.withAdvice());
                }));
  }

  private JsonNode changed(JsonNode value) {
    try {
      Object given = argument.read(value.deepCopy());
      JsonNode before = written(given);
      JsonNode after = written(method.invoke(null, given));
      // The trip through the method's type may respell a value, which alters nothing.
      return after.equals(before) ? value : after;
    } catch (InvocationTargetException e) {
      throw new IllegalArgumentException(
          method.getName() + " threw " + StackTraces.describe(e.getTargetException()), e);
    } catch (BindException | IllegalAccessException | LinkageError e) {
      throw new IllegalArgumentException(
          method.getName() + " cannot be called: " + e.getMessage(), e);
    }
  }

  private static JsonNode written(@Nullable Object value) {
    return JsonReader.parse(JsonWriter.compact(Binder.standard().write(value)));
  }
}
