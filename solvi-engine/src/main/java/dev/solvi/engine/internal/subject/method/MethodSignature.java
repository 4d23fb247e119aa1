package dev.solvi.engine.internal.subject.method;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.engine.internal.subject.JavaCodeMethod.Argument;
import dev.solvi.engine.internal.subject.MethodReference;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.KotlinDefaults;
import dev.solvi.internal.bind.LibraryTypes;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.DeclaredParameters;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.NameIndex;
import dev.solvi.internal.json.Names;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One overload of an existing method: what it takes by name, and what it returns. */
public final class MethodSignature {

  private final Method method;
  private final @Nullable KotlinDefaults defaults;
  private final JavaType result;
  private final boolean mayChangeArguments;
  private final List<Argument> inputs = new ArrayList<>();
  private final NameIndex names;
  private final @Nullable Argument lone;
  private final Set<String> properties;

  /** Reads the signature; an abstract method takes its names from the receiver's class. */
  public MethodSignature(Method method, Class<?> owner, @Nullable Object receiver) {
    this.method = method;
    this.defaults = KotlinDefaults.of(method);
    this.result = MethodAnswers.resultType(Types.of(method.getGenericReturnType(), method, owner));
    Optional<List<String>> declared = parameterNames(method, receiver);
    for (int i = 0; i < method.getParameterCount(); i++) {
      JavaType type = Types.of(method.getGenericParameterTypes()[i], method, owner);
      JsonProperty renamed = method.getParameters()[i].getAnnotation(JsonProperty.class);
      if (!type.hasRawClass(Clock.class)) {
        String name = declared.isPresent() ? declared.get().get(i) : "";
        inputs.add(
            new Argument(
                i, renamed == null || renamed.value().isEmpty() ? name : renamed.value(), type));
      }
    }
    mayChangeArguments = !inputs.stream().map(Argument::type).allMatch(Types::isImmutable);
    names = new NameIndex(inputs.stream().map(Argument::name).toList());
    lone =
        inputs.size() == 1 && BeanProperties.hasMembers(inputs.get(0).type())
            ? inputs.get(0)
            : null;
    properties = lone == null ? Set.of() : BeanProperties.keys(lone.type());
    if (lone == null && names.names().contains("")) {
      throw new SubjectException(this + " has no parameter names; " + DeclaredParameters.ADVICE);
    }
    if (!method.trySetAccessible()) {
      throw new SubjectException(this + " cannot be called from outside its module");
    }
  }

  private static Optional<List<String>> parameterNames(Method method, @Nullable Object receiver) {
    Optional<List<String>> names = DeclaredParameters.names(method);
    for (Class<?> type = receiver == null ? null : receiver.getClass();
        type != null && names.isEmpty();
        type = type.getSuperclass()) {
      names =
          Arrays.stream(type.getDeclaredMethods())
              .filter(
                  other ->
                      other.getName().equals(method.getName())
                          && Arrays.equals(other.getParameterTypes(), method.getParameterTypes()))
              .flatMap(other -> DeclaredParameters.names(other).stream())
              .findFirst();
    }
    return names;
  }

  public Method method() {
    return method;
  }

  /** Whether an input may be left out, as a Kotlin parameter with a default may. */
  boolean hasADefault(Argument input) {
    return defaults != null && defaults.has(input.position());
  }

  @Nullable Object invoke(@Nullable Object receiver, @Nullable Object[] arguments)
      throws ReflectiveOperationException {
    return defaults != null && Arrays.asList(arguments).contains(KotlinDefaults.Argument.ABSENT)
        ? defaults.call(receiver, arguments)
        : method.invoke(receiver, arguments);
  }

  public boolean needsAReceiver() {
    return !Modifier.isStatic(method.getModifiers());
  }

  public List<Argument> inputs() {
    return inputs;
  }

  NameIndex names() {
    return names;
  }

  /** Returns the keys that the lone record or bean parameter reads; none if they are not known. */
  Set<String> properties() {
    return properties;
  }

  public boolean takesAClock() {
    return inputs.size() < method.getParameterCount();
  }

  /**
   * Returns the declared result, once it has been waited for and is out of its {@code Optional}.
   */
  public JavaType result() {
    return result;
  }

  boolean isVoid() {
    return result.hasRawClass(void.class) || result.hasRawClass(Void.class);
  }

  /** Returns what a void method answers with: its lone argument's properties, or its arguments. */
  Map<String, JavaType> changeable() {
    var types =
        new LinkedHashMap<String, JavaType>(
            lone == null ? Map.of() : BeanProperties.outputs(lone.type()));
    if (types.isEmpty()) {
      inputs.stream()
          .filter(input -> !Types.isImmutable(input.type()))
          .forEach(input -> types.put(input.name(), input.type()));
    }
    return types;
  }

  /** Returns the arguments as a state has them: a lone one as it is, or else all by name. */
  Object asInTheState(@Nullable Object[] arguments, JsonNode state) {
    Argument whole = takingAllOf(state);
    if (whole != null && arguments[whole.position()] != null) {
      return requireNonNull(arguments[whole.position()]);
    }
    var named = new LinkedHashMap<String, @Nullable Object>();
    if (inputs.size() > 1) { // a change to a shared object counts under its first name in the state
      for (Iterator<String> keys = state.fieldNames(); keys.hasNext(); ) {
        String key = keys.next();
        if (names().names().contains(key)) {
          named.put(key, null);
        }
      }
    }
    inputs.forEach(input -> named.put(input.name(), arguments[input.position()]));
    return named;
  }

  /** Whether any argument could be changed, as far as its type tells. */
  boolean mayChangeArguments() {
    return mayChangeArguments;
  }

  /**
   * Returns the lone record, bean or map parameter if it takes the whole of this state. It does,
   * unless the state wraps it in the parameter's name.
   */
  @Nullable Argument takingAllOf(JsonNode state) {
    if (lone == null) {
      return null;
    }
    String key = Names.match(lone.name(), Json.keys(state));

    // A protobuf time or wrapper is a single value wherever it has a name.
    boolean anyValue = LibraryTypes.isMessage(lone.type().getRawClass()) && !properties.isEmpty();
    if (key == null || !(anyValue || state.get(key).isObject() || state.get(key).isNull())) {
      return lone;
    }

    boolean wrapped =
        properties.isEmpty()
            ? state.size() == 1 && state.get(key).isObject()
            : Names.match(key, properties) == null;
    return wrapped ? null : lone;
  }

  /** Returns what this state's own keys are read as. */
  public Map<String, JavaType> readsOf(JsonNode state) {
    Argument whole = takingAllOf(state);
    if (whole != null) {
      return BeanProperties.inputs(whole.type());
    }
    var reads = new LinkedHashMap<String, JavaType>();
    inputs.forEach(input -> reads.put(input.name(), input.type()));
    return reads;
  }

  /** Returns what this state as a whole is read as, with all that may be left out of it. */
  InputType declared(JsonNode state) {
    Argument whole = takingAllOf(state);
    if (whole != null) {
      return InputType.of(whole.type(), false);
    }
    var named = new LinkedHashMap<String, InputType>();
    inputs.forEach(
        input ->
            named.put(
                input.name(),
                InputType.of(
                    input.type(), DeclaredParameters.isNullable(method, input.position()))));
    return InputType.of(named);
  }

  /** Rates how well the state's keys suit this overload: most read first, then fewest missing. */
  long fit(JsonNode state) {
    Set<String> reads = readsOf(state).keySet();
    long read = Json.keys(state).stream().filter(key -> Names.match(key, reads) != null).count();
    return (read << Integer.SIZE) - (reads.size() - read);
  }

  @Override
  public String toString() {
    return MethodReference.describe(List.of(method));
  }
}
