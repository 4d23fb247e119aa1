/** The mutation operators: which mutants a class has, and the class with one of them applied. */
@NullMarked
package dev.solvi.engine.internal.mutants;

import org.jspecify.annotations.NullMarked;
