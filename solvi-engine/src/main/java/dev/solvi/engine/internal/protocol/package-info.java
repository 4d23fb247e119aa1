/**
 * All that the launcher and the forked JVM share: a request going in, a heartbeat while it runs,
 * and a result coming back. It needs nothing but the JDK, since it is loaded into the build tool.
 */
@NullMarked
package dev.solvi.engine.internal.protocol;

import org.jspecify.annotations.NullMarked;
