/** Changing classes as this JVM loads them: the fork's agent, or one that is attached later. */
@NullMarked
package dev.solvi.engine.internal.agent;

import org.jspecify.annotations.NullMarked;
