/**
 * Makes mutants. {@code ClassMutator} lists and applies those of a class, with one {@code
 * *Mutations} class for each group of operators. {@code MutantClassLoaders} loads the project with
 * a mutant in it, or with a {@code MutantSwitch} for many. {@code ReachMarks} and {@code
 * MutationReachGraph} tell which mutants a run can reach.
 */
@NullMarked
package dev.solvi.engine.internal.mutants;

import org.jspecify.annotations.NullMarked;
