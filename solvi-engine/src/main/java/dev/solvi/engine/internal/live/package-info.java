/**
 * Keeps inputs that the user did not write from sockets, databases and processes. Hooks in the JDK
 * and in embedded databases ask before each such effect, and it is refused if it is theirs.
 */
@NullMarked
package dev.solvi.engine.internal.live;

import org.jspecify.annotations.NullMarked;
