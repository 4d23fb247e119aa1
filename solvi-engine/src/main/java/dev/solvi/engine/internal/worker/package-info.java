/** The forked JVM's entry point: composes the features for a goal, and survives the user's code. */
@NullMarked
package dev.solvi.engine.internal.worker;

import org.jspecify.annotations.NullMarked;
