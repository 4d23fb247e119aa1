package dev.solvi.engine.internal.subject;

import dev.solvi.engine.internal.protocol.SubjectName;
import org.jspecify.annotations.Nullable;

/**
 * A subject with its means.
 *
 * @param instance the static method that supplies the receiver
 * @param mapper the static method that supplies the user's Jackson mapper
 */
public record SubjectSpec(SubjectName name, @Nullable String instance, @Nullable String mapper) {}
