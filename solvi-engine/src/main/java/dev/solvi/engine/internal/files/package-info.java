/**
 * Where a module keeps its files, and which of them are solvi's. The launcher uses it too, so it
 * needs only the JDK and core's reader of text files.
 */
@NullMarked
package dev.solvi.engine.internal.files;

import org.jspecify.annotations.NullMarked;
