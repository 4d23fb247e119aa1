package dev.solvi.engine.internal.mutants;

import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * A change to a method's tree that has not been made yet.
 *
 * @param at the instruction that a run must come to for the change to matter
 * @param change such as {@code a + b -> a - b}
 * @param edit makes the change
 */
record MethodMutation(Mutant.Kind kind, AbstractInsnNode at, String change, Runnable edit) {
  /** Takes the mutations that an operator finds. */
  interface Sink {
    void add(Mutant.Kind kind, AbstractInsnNode at, String from, String to, Runnable edit);
  }
}
