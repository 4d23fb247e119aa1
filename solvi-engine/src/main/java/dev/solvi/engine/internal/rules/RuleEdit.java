package dev.solvi.engine.internal.rules;

/**
 * One difference between two versions of a file of rules.
 *
 * @param step the decision that has it
 * @param line in today's file; 0 if it has none
 * @param place such as {@code Risk rule 2}
 * @param before empty if the edit only adds
 * @param after empty if it only removes
 * @param scaffolding whether it mostly just lets other edits work
 */
public record RuleEdit(
    String file,
    String step,
    int line,
    String place,
    String before,
    String after,
    boolean scaffolding) {}
