/**
 * Says where a group of changes lies, as a condition on what its decisions took and read. A value
 * is reduced at once to its place among the code's constants, so a condition can name nothing else.
 */
@NullMarked
package dev.solvi.engine.internal.diff.where;

import org.jspecify.annotations.NullMarked;
