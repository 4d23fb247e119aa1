package dev.solvi.engine.internal.tracing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call of a step. Values are kept as digests, which compare across class loaders and hold no
 * data.
 *
 * @param arguments the receiver's digest, if there is one, and each argument's
 * @param result the digest of what it returned or threw; for a {@code void} method, of its
 *     arguments afterwards
 * @param simpleResult what it returned, if that is a number, text, constant or the like
 * @param calls the steps that it called, in order
 */
public record TracedCall(
    String step,
    List<Long> arguments,
    long result,
    @Nullable Object simpleResult,
    List<TracedCall> calls) {}
