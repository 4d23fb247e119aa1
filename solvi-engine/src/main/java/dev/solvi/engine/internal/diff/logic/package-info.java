/** The digest of all that a module's answers can depend on, to which an acceptance is bound. */
@NullMarked
package dev.solvi.engine.internal.diff.logic;

import org.jspecify.annotations.NullMarked;
