package dev.solvi.engine.internal.subject;

import dev.solvi.engine.internal.protocol.SubjectName;
import org.jspecify.annotations.Nullable;

/**
 * A subject with its means.
 *
 * @param instance the static method that supplies the receiver
 * @param mapper the static method that supplies the user's Jackson mapper
 * @param model present if the subject is a method that returns a classifier's probabilities
 */
public record SubjectSpec(
    SubjectName name,
    @Nullable String instance,
    @Nullable String mapper,
    @Nullable ClassifierSpec model) {

  public SubjectSpec(SubjectName name, @Nullable String instance, @Nullable String mapper) {
    this(name, instance, mapper, null);
  }
}
