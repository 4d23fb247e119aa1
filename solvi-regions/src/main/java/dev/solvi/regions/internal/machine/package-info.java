/**
 * A concolic interpreter of bytecode. It runs a method on one concrete input, keeps a term of
 * {@code term} beside each value that depends on the input, and records the path condition. Calls
 * into the JDK go to {@link LibrarySemantics}, which {@code library} implements.
 */
@NullMarked
package dev.solvi.regions.internal.machine;

import org.jspecify.annotations.NullMarked;
