package dev.solvi.engine.internal.subject;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Claim;
import dev.solvi.DecisionSystem;
import dev.solvi.Outline;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a case for a subject has to provide, known without asking it.
 *
 * @param label the overload, or the catalog's name
 * @param needsInstance whether solvi cannot build the receiver on its own
 */
public record SubjectSchema(
    String label,
    Map<String, JavaType> inputs,
    Map<String, JavaType> externalFacts,
    Map<String, JavaType> questions,
    boolean answersWithAMap,
    boolean readsClock,
    boolean needsInstance) {

  public static SubjectSchema of(DecisionSystem system) {
    Outline outline = system.outline();
    var rules = new LinkedHashMap<String, Type>();
    outline
        .questions()
        .forEach(
            question ->
                rules.put(
                    question,
                    requireNonNull(outline.parts().get(question)).getGenericReturnType()));
    return new SubjectSchema(
        system.name(),
        typed(outline.inputs()),
        typed(outline.externalFacts()),
        typed(rules),
        false,
        !outline.clockReaders().isEmpty(),
        false);
  }

  public static SubjectSchema of(MethodSignature signature) {
    Method method = signature.method();
    JavaType result = signature.result();
    Map<String, JavaType> properties = BeanProperties.outputs(result);
    boolean needsReceiver = !Modifier.isStatic(method.getModifiers());
    return new SubjectSchema(
        signature.toString(),
        signature.readsOf(Json.object()),
        Map.of(),
        properties.isEmpty() ? Map.of(method.getName(), result) : properties,
        result.isMapLikeType()
            || result.isJavaLangObject()
            || result.isTypeOrSubTypeOf(JsonNode.class),
        signature.takesAClock()
            || (needsReceiver && UserFactories.isBuiltWithAClock(signature.owner())),
        needsReceiver && !UserFactories.canConstruct(signature.owner()));
  }

  /** Joins the sketches of two overloads. */
  public SubjectSchema or(SubjectSchema other) {
    var allInputs = new LinkedHashMap<>(other.inputs);
    allInputs.putAll(inputs);
    var allQuestions = new LinkedHashMap<>(other.questions);
    allQuestions.putAll(questions);
    return new SubjectSchema(
        label,
        allInputs,
        externalFacts,
        allQuestions,
        answersWithAMap || other.answersWithAMap,
        readsClock || other.readsClock,
        needsInstance);
  }

  private static Map<String, JavaType> typed(Map<String, Type> declared) {
    var types = new LinkedHashMap<String, JavaType>();
    declared.forEach(
        (name, type) -> {
          JavaType bare = Types.withoutOptional(Types.of(type));
          types.put(name, bare.hasRawClass(Claim.class) ? bare.containedTypeOrUnknown(0) : bare);
        });
    return types;
  }
}
