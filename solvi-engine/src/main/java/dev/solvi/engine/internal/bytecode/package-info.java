/** Reads class files and instructions, for all that instruments or mutates them. */
@NullMarked
package dev.solvi.engine.internal.bytecode;

import org.jspecify.annotations.NullMarked;
