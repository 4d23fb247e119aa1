/**
 * Analyses a JUnit test's source with the JDK's compiler. An input is a literal that flows into the
 * project's code; an oracle is what the result is checked against, and must never be varied. The
 * test is then compiled again with each input as a call of {@code InputLookup}.
 */
@NullMarked
package dev.solvi.engine.internal.explain.source;

import org.jspecify.annotations.NullMarked;
