/** Case files: reading them as a stream, and judging a subject's reply by a case. */
@NullMarked
package dev.solvi.engine.internal.casefile;

import org.jspecify.annotations.NullMarked;
