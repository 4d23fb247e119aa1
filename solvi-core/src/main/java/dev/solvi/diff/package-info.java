/** Tells which decisions a new version of a catalog changes, and which step changed them. */
@NullMarked
package dev.solvi.diff;

import org.jspecify.annotations.NullMarked;
