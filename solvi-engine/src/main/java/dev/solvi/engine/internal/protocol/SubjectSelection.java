package dev.solvi.engine.internal.protocol;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The code that a baseline is put to. Only the module says what may run: a name in a record picks
 * among these subjects and the module's catalogs, and never loads a class of its own.
 *
 * @param subject the configured one, to which {@code instance}, {@code mapper} and {@code name}
 *     belong
 * @param name what the subject is called in stores, if not by its own name
 * @param caseFiles whose headers name further subjects
 */
public record SubjectSelection(
    @Nullable SubjectName subject,
    @Nullable String instance,
    @Nullable String mapper,
    @Nullable String name,
    List<Path> caseFiles) {}
