package dev.solvi.engine.internal.compare;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.CodeVocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Knows which keys and texts stand in each subject's code. It reads that code once. Thread-safe.
 */
public final class SubjectVocabularies {

  private final Map<SubjectSchema, CodeVocabulary> bySchema = new ConcurrentHashMap<>();

  public CodeVocabulary of(SubjectSchema schema) {
    return bySchema.computeIfAbsent(schema, SubjectVocabularies::read);
  }

  /** Adds the classes that turned up in one outcome. */
  public CodeVocabulary of(SubjectSchema schema, Outcome outcome) {
    CodeVocabulary words = of(schema);
    Throwable thrown = outcome.thrown();
    for (AnswerValue answer : outcome.answers().values()) {
      words = words.withTypesOf(answer.value());
    }
    return thrown == null ? words : words.with(List.of(thrown.getClass()));
  }

  private static CodeVocabulary read(SubjectSchema schema) {
    var names = new ArrayList<String>();
    var types = new ArrayList<JavaType>();
    for (var declared :
        List.of(schema.questions(), schema.inputs(), schema.parameters(), schema.externalFacts())) {
      names.addAll(declared.keySet());
      types.addAll(declared.values());
    }
    names.addAll(schema.collaborators().words());
    types.addAll(schema.collaborators().types());
    return CodeVocabulary.of(schema.literals(), names, types).with(schema.createdClasses());
  }
}
