package dev.solvi.engine.internal.subject.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.Claim;
import dev.solvi.Outline;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.FingerprintText;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a catalog takes and gives. */
final class CatalogSchema implements SubjectSchema {
  private final Outline outline;
  private final boolean ownMapper;
  private final Supplier<Set<String>> textsOfRules;
  private final Map<String, JavaType> inputs;
  private final Map<String, JavaType> externalFacts;
  private final Map<String, JavaType> questions;
  private final Map<String, List<String>> options = new HashMap<>();
  private @Nullable Set<String> literals;

  CatalogSchema(Outline outline, boolean ownMapper, Supplier<Set<String>> textsOfRules) {
    this.textsOfRules = textsOfRules;
    this.ownMapper = ownMapper;
    var rules = new LinkedHashMap<String, Type>();
    Map<String, Method> parts = outline.parts();
    for (String question : outline.questions()) {
      rules.put(question, requireNonNull(parts.get(question)).getGenericReturnType());
      options.put(question, outline.options(question));
    }
    this.outline = outline;
    this.inputs = bare(outline.inputs());
    this.externalFacts = bare(outline.externalFacts());
    this.questions = bare(rules);
  }

  /** Takes {@code Optional} and {@link Claim} off the types. */
  private static Map<String, JavaType> bare(Map<String, Type> declared) {
    var types = new LinkedHashMap<String, JavaType>();
    declared.forEach(
        (name, type) -> {
          JavaType bare = Types.withoutOptional(Types.of(type));
          types.put(name, bare.hasRawClass(Claim.class) ? bare.containedTypeOrUnknown(0) : bare);
        });
    return types;
  }

  @Override
  public boolean hasItsOwnMapper() {
    return ownMapper;
  }

  @Override
  public Map<String, JavaType> inputs() {
    return inputs;
  }

  @Override
  public Map<String, JavaType> externalFacts() {
    return externalFacts;
  }

  @Override
  public Map<String, JavaType> questions() {
    return questions;
  }

  @Override
  public List<String> options(String question) {
    return options.getOrDefault(question, List.of());
  }

  @Override
  public synchronized Set<String> literals() {
    if (literals == null) {
      List<Method> parts = List.copyOf(outline.parts().values());
      literals = new HashSet<>(textsOfRules.get());
      literals.addAll(
          new FingerprintText(parts.get(parts.size() - 1).getDeclaringClass(), List.of())
              .literals(parts));
    }
    return literals;
  }

  @Override
  public Collection<String> knownAnswers(String question) {
    return questions.containsKey(question) ? SubjectSchema.super.knownAnswers(question) : Set.of();
  }

  @Override
  public boolean readsClock() {
    return !outline.clockReaders().isEmpty();
  }

  @Override
  public boolean abstains() {
    return true;
  }

  @Override
  public boolean decidesQuestionsSeparately() {
    return true;
  }

  @Override
  public void requireSound() {
    List<String> idle = outline.idleChecks();
    if (!idle.isEmpty()) {
      throw new SubjectException(
          idle.stream()
                  .map(check -> "the hard check " + check + " governs no question")
                  .collect(joining(", and "))
              + "; name it in a rule's \"requires\", give it a \"then\", or remove it");
    }
  }
}
