/**
 * All that the plugin and the forked JVM share: a request going in, vital signs while it runs, and
 * an outcome coming back. It needs nothing but the JDK, since it is loaded into Maven.
 */
@NullMarked
package dev.solvi.engine.internal.protocol;

import org.jspecify.annotations.NullMarked;
