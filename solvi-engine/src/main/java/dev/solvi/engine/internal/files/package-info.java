/**
 * Where a module keeps its files, and which of them are solvi's. It needs only the JDK, as the
 * launcher uses it too.
 */
@NullMarked
package dev.solvi.engine.internal.files;

import org.jspecify.annotations.NullMarked;
