package dev.solvi.engine.internal.explain.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input of a test: a literal, or a parameter of a parameterised test.
 *
 * @param id its number in the rewritten test's look-ups
 * @param name that of the variable or the parameter which it goes into
 * @param span its text, or the parameter's declaration
 * @param uses the expressions that become look-ups
 * @param prefix what the expression needs before it to stand on its own, such as {@code new int[]}
 * @param elementClass the binary name of its elements' class, if it is a list
 */
public record TestInput(
    int id,
    String name,
    SourceSpan span,
    boolean isParameter,
    List<SourceSpan> uses,
    String prefix,
    @Nullable String elementClass) {}
