/** Reads the stores of the Python solvi project, and checks their chains. */
@NullMarked
package dev.solvi.engine.internal.source.python;

import org.jspecify.annotations.NullMarked;
