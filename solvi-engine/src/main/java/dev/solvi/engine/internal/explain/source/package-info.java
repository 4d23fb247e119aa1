/**
 * Reads a JUnit test's source, tells its inputs from its oracles, and compiles it again with each
 * input as a look-up. It reads through the JDK's own compiler, which knows every name's symbol and
 * every expression's type.
 */
@NullMarked
package dev.solvi.engine.internal.explain.source;

import org.jspecify.annotations.NullMarked;
