package dev.solvi.engine.internal.explain.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that a test spells out, or a parameter that a row fills.
 *
 * @param id its number in the rewritten test's look-ups
 * @param name that of the variable or the parameter which it goes into
 * @param span its text, or the parameter's declaration
 * @param uses the expressions that become look-ups
 * @param prefix what the expression needs before it to stand on its own, such as {@code new int[]}
 * @param elementClass the binary name of its elements' class, if it is a list
 */
public record Literal(
    int id,
    String name,
    Span span,
    boolean isParameter,
    List<Span> uses,
    String prefix,
    @Nullable String elementClass) {}
