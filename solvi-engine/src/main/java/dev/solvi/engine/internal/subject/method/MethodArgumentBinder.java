package dev.solvi.engine.internal.subject.method;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.subject.JavaCodeMethod;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.KotlinDefaults;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Names;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns states into the arguments of one {@link MethodSignature}. */
final class MethodArgumentBinder {
  private final MethodSignature signature;
  private final Binder binder;
  private final List<Binder.Reader> readers;

  MethodArgumentBinder(
      MethodSignature signature, Binder binder, Function<JavaType, Binder.Reader> readerOf) {
    this.signature = signature;
    this.binder = binder;
    this.readers =
        signature.inputs().stream()
            .map(input -> Types.withoutOptional(input.type()))
            .map(readerOf)
            .toList();
  }

  /**
   * Returns new arguments, with null in the place of each clock.
   *
   * @throws BindException if the state does not fit
   */
  @Nullable Object[] bind(JsonNode state) {
    var arguments = new Object[signature.method().getParameterCount()];
    JavaCodeMethod.Argument whole = signature.takingAllOf(state);
    refuseIfNothingIsRead(
        state, whole != null ? signature.properties() : signature.names().names());
    if (whole != null) {
      arguments[whole.position()] =
          state.isEmpty() && signature.hasADefault(whole)
              ? KotlinDefaults.Argument.ABSENT
              : readers.get(0).read(state);
      return arguments;
    }
    JsonNode named =
        binder.matchesLoosely()
            ? signature.names().respell(state, MethodArgumentBinder::refuse)
            : state;
    for (int i = 0; i < readers.size(); i++) {
      JavaCodeMethod.Argument input = signature.inputs().get(i);
      JsonNode value = named.path(input.name());
      if (value.isMissingNode() && signature.hasADefault(input)) {
        arguments[input.position()] = KotlinDefaults.Argument.ABSENT;
        continue;
      } else if (value.isMissingNode() && input.type().isPrimitive()) {
        throw BindException.missing(
            input.name(), input.type(), signature.names().nearMisses(state).get(input.name()));
      }
      boolean nothing = value.isMissingNode() || (value.isNull() && !input.type().isPrimitive());
      try {
        arguments[input.position()] =
            Optionals.wrap(nothing ? null : readers.get(i).read(value), input.type().getRawClass());
      } catch (BindException e) {
        throw e.under(input.name());
      }
    }
    return arguments;
  }

  /** A state of which no key is read would be decided on defaults alone, and might well pass. */
  private void refuseIfNothingIsRead(JsonNode state, Set<String> reads) {
    if (state.isEmpty() || reads.isEmpty() || !binder.matchesLoosely()) {
      return;
    }
    for (Iterator<String> keys = state.fieldNames(); keys.hasNext(); ) {
      String key = keys.next();
      if (Names.match(key, reads) != null || Names.nearest(key, reads) != null) {
        return;
      }
    }
    throw new BindException("none of its keys is read; the inputs are " + Names.list(reads));
  }

  private static void refuse(String name, List<String> keys) {
    throw BindException.ambiguous(name, keys);
  }
}
