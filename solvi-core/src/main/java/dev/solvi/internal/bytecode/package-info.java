/** What only class files can tell: parameter names, source order, and whether code has changed. */
@NullMarked
package dev.solvi.internal.bytecode;

import org.jspecify.annotations.NullMarked;
