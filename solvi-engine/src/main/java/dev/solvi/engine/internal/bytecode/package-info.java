/**
 * Reads and writes class files with ASM, and recognises patterns in their instructions. The
 * packages that instrument or mutate code share it.
 */
@NullMarked
package dev.solvi.engine.internal.bytecode;

import org.jspecify.annotations.NullMarked;
