/** Drafts a first case file from what a subject takes and gives. */
@NullMarked
package dev.solvi.engine.internal.init;

import org.jspecify.annotations.NullMarked;
