package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.DecisionSystem;
import dev.solvi.Outline;
import dev.solvi.internal.bind.Shape;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a case for a subject has to provide, known without asking it.
 *
 * @param label the overload, or the catalog's name
 * @param needsInstance whether solvi cannot build the receiver on its own
 */
public record Sketch(
    String label,
    Map<String, JavaType> inputs,
    Map<String, JavaType> externalFacts,
    List<String> questions,
    boolean readsClock,
    boolean needsInstance) {

  static Sketch of(DecisionSystem system) {
    Outline outline = system.outline();
    return new Sketch(
        system.name(),
        typed(outline.inputs()),
        typed(outline.externalFacts()),
        outline.questions(),
        !outline.clockReaders().isEmpty(),
        false);
  }

  static Sketch of(Signature signature) {
    Method method = signature.method();
    Set<String> properties = Shape.outputs(signature.result()).keySet();
    boolean needsReceiver = !Modifier.isStatic(method.getModifiers());
    return new Sketch(
        signature.toString(),
        signature.readsOf(Json.object()),
        Map.of(),
        properties.isEmpty() ? List.of(method.getName()) : List.copyOf(properties),
        signature.takesAClock()
            || (needsReceiver && Factories.isBuiltWithAClock(signature.owner())),
        needsReceiver && !Factories.canConstruct(signature.owner()));
  }

  private static Map<String, JavaType> typed(Map<String, Type> declared) {
    var types = new LinkedHashMap<String, JavaType>();
    declared.forEach((name, type) -> types.put(name, Types.of(type)));
    return types;
  }
}
