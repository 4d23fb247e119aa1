package dev.solvi.engine.internal.subject.method;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.rules.RuleFiles;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.engine.internal.subject.MethodReference;
import dev.solvi.engine.internal.subject.ProjectClasses;
import dev.solvi.engine.internal.subject.SubjectFactories;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.receiver.Receiver;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.MisspeltBeanKeys;
import dev.solvi.internal.bytecode.FingerprintText;
import dev.solvi.internal.bytecode.SourceLocations;
import dev.solvi.internal.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the overloads of a method take and give between them. */
final class MethodSchema implements SubjectSchema {
  private final MethodReference reference;
  private final @Nullable Object receiver;
  private final Collaborators collaborators;
  private final List<MethodSignature> signatures;
  private final boolean ownMapper;
  private final ProjectClasses classes;
  private @Nullable Map<String, JavaType> questions;
  private @Nullable Set<String> literals;

  MethodSchema(
      MethodReference reference,
      Receiver receiver,
      List<MethodSignature> signatures,
      boolean ownMapper,
      ProjectClasses classes) {
    this.ownMapper = ownMapper;
    this.classes = classes;
    this.collaborators = receiver.collaborators();
    this.reference = reference;
    this.receiver = receiver.object();
    this.signatures = signatures;
  }

  @Override
  public Map<String, JavaType> inputs() {
    return joined(signature -> signature.readsOf(Json.object()));
  }

  @Override
  public String resultName() {
    return reference.name();
  }

  @Override
  public boolean hasItsOwnMapper() {
    return ownMapper;
  }

  @Override
  public Collaborators collaborators() {
    return collaborators;
  }

  @Override
  public synchronized Map<String, JavaType> questions() {
    if (questions == null) {
      questions =
          joined(
              signature -> {
                Map<String, JavaType> properties =
                    signature.isVoid()
                        ? signature.changeable()
                        : BeanProperties.outputs(signature.result());
                return properties.isEmpty()
                    ? Map.of(reference.name(), signature.result())
                    : properties;
              });
    }
    return questions;
  }

  @Override
  public Map<String, JavaType> parameters() {
    var all = new LinkedHashMap<String, JavaType>();
    signatures.forEach(
        signature ->
            signature.inputs().forEach(input -> all.putIfAbsent(input.name(), input.type())));
    return all;
  }

  private Map<String, JavaType> joined(Function<MethodSignature, Map<String, JavaType>> types) {
    var all = new LinkedHashMap<String, JavaType>();
    signatures.forEach(signature -> types.apply(signature).forEach(all::putIfAbsent));
    return all;
  }

  @Override
  public synchronized Set<String> literals() {
    if (literals == null) {
      literals = RuleFiles.textsIn(classes.folders(), classes.loader());
      literals.addAll(code().literals(reference.methods()));
    }
    return literals;
  }

  @Override
  public List<Class<?>> createdClasses() {
    return code().createdClasses(reference.methods());
  }

  private FingerprintText code() {
    boolean readable = receiver != null && SourceLocations.isReadable(receiver.getClass());
    return new FingerprintText(
        readable ? requireNonNull(receiver).getClass() : reference.owner(), List.of());
  }

  @Override
  public InputType typeOf(JsonNode state) {
    return bestSuited(state).get(0).declared(state);
  }

  @Override
  public List<String> nearMisses(JsonNode state) {
    return MisspeltBeanKeys.in(bestSuited(state).get(0).readsOf(state), state);
  }

  /** Returns the overloads whose parameters the state's keys suit best. */
  List<MethodSignature> bestSuited(JsonNode state) {
    if (signatures.size() == 1) {
      return signatures;
    }
    var byFit = new TreeMap<Long, List<MethodSignature>>();
    signatures.forEach(
        signature ->
            byFit
                .computeIfAbsent(signature.fit(state), unused -> new ArrayList<>())
                .add(signature));
    return byFit.lastEntry().getValue();
  }

  @Override
  public boolean readsClock() {
    return signatures.stream()
        .anyMatch(
            signature ->
                signature.takesAClock()
                    || (signature.needsAReceiver()
                        && SubjectFactories.isBuiltWithAClock(reference.owner())));
  }

  @Override
  public boolean answersWithAMap() {
    return signatures.stream()
        .map(MethodSignature::result)
        .anyMatch(
            result ->
                result.isMapLikeType()
                    || result.isJavaLangObject()
                    || result.isTypeOrSubTypeOf(JsonNode.class));
  }
}
