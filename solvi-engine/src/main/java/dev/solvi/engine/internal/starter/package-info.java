/**
 * The feature behind the {@code init} goal: a first case file, from the subject's signature alone.
 */
@NullMarked
package dev.solvi.engine.internal.starter;

import org.jspecify.annotations.NullMarked;
