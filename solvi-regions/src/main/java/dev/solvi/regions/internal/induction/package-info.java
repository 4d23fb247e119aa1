/**
 * Proves two versions of a decision equivalent for lists and loops of every length.
 *
 * <p>Both are interpreted as usual, but a loop is <em>cut</em>: what it carries from round to round
 * is replaced by free variables, and one round is run from there. A run that leaves the loop goes
 * on to a result, and one that comes back to the loop's head ends. The versions share variables
 * where their loops are claimed to carry related values, and each claim must hold on entry and
 * after the round. If the versions also leave their loops together and then give equal results,
 * they do so after any number of rounds. {@link dev.solvi.regions.internal.induction.LockStepProof}
 * starts from the strongest claims, and drops those that fail.
 *
 * <p>Whatever is not understood ends the proof. A failed proof says nothing: its runs start from
 * states that no input may lead to.
 */
@NullMarked
package dev.solvi.regions.internal.induction;

import org.jspecify.annotations.NullMarked;
