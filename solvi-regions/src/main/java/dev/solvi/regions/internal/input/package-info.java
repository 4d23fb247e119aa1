/** A decision's input as variables, and the ways between them, Java values and a case's state. */
@NullMarked
package dev.solvi.regions.internal.input;

import org.jspecify.annotations.NullMarked;
