/**
 * Loads further copies of a project's classes, or those of an earlier build. Subclasses of the
 * loader instrument or mutate the classes as they are loaded.
 */
@NullMarked
package dev.solvi.engine.internal.classloading;

import org.jspecify.annotations.NullMarked;
