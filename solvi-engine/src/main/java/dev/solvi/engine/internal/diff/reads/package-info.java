/**
 * The environment variables and files that the code asks for while a slice is tallied, and whether
 * the machine of the merge would have given it the same.
 */
@NullMarked
package dev.solvi.engine.internal.diff.reads;

import org.jspecify.annotations.NullMarked;
