/** Loads a second copy of a project's classes, which may be changed on the way. */
@NullMarked
package dev.solvi.engine.internal.classloading;

import org.jspecify.annotations.NullMarked;
