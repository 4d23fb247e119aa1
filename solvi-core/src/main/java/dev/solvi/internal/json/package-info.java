/**
 * JSON values as solvi needs them: numbers kept exact, one canonical text, and one way to compare.
 *
 * <p>Trees are Jackson's. None is changed after it has been built, so they are shared freely.
 */
@NullMarked
package dev.solvi.internal.json;

import org.jspecify.annotations.NullMarked;
