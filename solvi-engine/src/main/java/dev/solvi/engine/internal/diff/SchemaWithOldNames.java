package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A subject's schema for reading a table, whose columns may have the names from before a rename.
 */
record SchemaWithOldNames(SubjectSchema schema, Renames renames) implements SubjectSchema {
  @Override
  public Map<String, JavaType> inputs() {
    return renames.withOldNames(schema.inputs());
  }

  @Override
  public Map<String, JavaType> externalFacts() {
    return renames.withOldNames(schema.externalFacts());
  }

  @Override
  public Map<String, JavaType> questions() {
    return renames.withOldNames(schema.questions());
  }

  @Override
  public Map<String, JavaType> parameters() {
    return schema.parameters();
  }

  @Override
  public @Nullable String resultName() {
    return schema.resultName();
  }

  @Override
  public Collaborators collaborators() {
    return schema.collaborators();
  }

  @Override
  public List<String> options(String question) {
    return schema.options(question);
  }

  @Override
  public boolean hasItsOwnMapper() {
    return schema.hasItsOwnMapper();
  }

  @Override
  public boolean answersWithAMap() {
    return schema.answersWithAMap();
  }
}
