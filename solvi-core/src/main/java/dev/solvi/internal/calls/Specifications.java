package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.FingerprintText;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Sha256;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a Spring Data specification as a digest of its code and the values that it holds. Two that
 * are written alike ask the same question, and none has to be run to find that out.
 *
 * @param values writes any other value
 */
record Specifications(Function<@Nullable Object, JsonNode> values) {
  private static final String PACKAGE = "org.springframework.data.jpa.domain.";
  private static final int DIGEST_LENGTH = 16;

  private static final ClassValue<Boolean> IS_ONE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Stream.of("", "Predicate", "Delete")
                  .anyMatch(kind -> Types.extendsNamed(type, PACKAGE + kind + "Specification"))
              || Types.extendsNamed(type, PACKAGE + "SpecificationComposition$Combiner");
        }
      };

  /** Only an instance of a lambda tells where its code is. */
  private static final ClassValue<AtomicReference<@Nullable String>> CODE =
      new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable String> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  static boolean isOne(@Nullable Object value) {
    return value != null && IS_ONE.get(value.getClass());
  }

  /** A bean that it holds is a placeholder, since its answers are not known. */
  JsonNode write(@Nullable Object value) {
    if (value instanceof List<?> several && several.stream().anyMatch(Specifications::isOne)) {
      return Json.array().addAll(several.stream().map(this::write).toList());
    } else if (value == null || !isOne(value)) {
      return value != null && OpaqueValues.isACollaborator(value.getClass())
          ? OpaqueValues.placeholder(value.getClass())
          : values.apply(value);
    }
    try {
      return value.getClass().isHidden() ? lambda(value) : instance(value);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return OpaqueValues.placeholder(value.getClass());
    }
  }

  private JsonNode lambda(Object value) throws ReflectiveOperationException {
    Method replacement = value.getClass().getDeclaredMethod("writeReplace");
    replacement.setAccessible(true);
    var lambda = (SerializedLambda) replacement.invoke(value);
    AtomicReference<@Nullable String> code = CODE.get(value.getClass());
    if (code.get() == null) {
      code.set(codeOf(lambda, value.getClass().getClassLoader()));
    }
    ObjectNode json = Json.object().put("code", code.get());
    ArrayNode held = json.putArray("holds");
    for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
      held.add(write(lambda.getCapturedArg(i)));
    }
    return json;
  }

  /** Spring's own go by their names, such as {@code and}, which its next version will keep. */
  private static String codeOf(SerializedLambda lambda, ClassLoader loader)
      throws ReflectiveOperationException {
    String name = lambda.getImplMethodName();
    if (lambda.getCapturingClass().replace('/', '.').startsWith(PACKAGE)) {
      return name.replaceAll("^lambda\\$|\\$.*", "");
    }
    Class<?> owner = Class.forName(lambda.getImplClass().replace('/', '.'), false, loader);
    MethodType type =
        MethodType.fromMethodDescriptorString(lambda.getImplMethodSignature(), loader);
    Method body = owner.getDeclaredMethod(name, type.parameterArray());
    if (Modifier.isAbstract(body.getModifiers())) {
      throw new NoSuchMethodException("a reference to " + name + " does not tell whose code runs");
    }
    return digestOf(owner, List.of(body));
  }

  private JsonNode instance(Object value) throws ReflectiveOperationException {
    Class<?> type = value.getClass();
    AtomicReference<@Nullable String> code = CODE.get(type);
    if (code.get() == null) {
      code.set(
          digestOf(
              type,
              Stream.of(type.getMethods())
                  .filter(method -> method.getName().equals("toPredicate") && !method.isBridge())
                  .toList()));
    }
    ObjectNode json = Json.object().put("code", code.get());
    ObjectNode held = json.putObject("holds");
    for (Class<?> each = type; !Types.isPlatform(each); each = each.getSuperclass()) {
      for (Field field : each.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          held.set(field.getName(), inField(field, field.get(value)));
        }
      }
    }
    return json;
  }

  private JsonNode inField(Field field, @Nullable Object value) {
    return value != null && OpaqueValues.isAPassword(field, value)
        ? OpaqueValues.placeholder(value.getClass())
        : write(value);
  }

  private static String digestOf(Class<?> owner, List<Method> methods) {
    List<String> texts = new FingerprintText(owner, List.of()).of(methods);
    return Sha256.of(texts.stream().sorted().toList().toString()).substring(0, DIGEST_LENGTH);
  }
}
