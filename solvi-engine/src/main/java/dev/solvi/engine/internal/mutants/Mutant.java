package dev.solvi.engine.internal.mutants;

import dev.solvi.engine.internal.bytecode.ClassMember;
import org.jspecify.annotations.Nullable;

/**
 * One change to one method, or to one decision in a file of rules.
 *
 * @param id made of the method and the changed expression, so that edits elsewhere leave it alone
 * @param index its place among the mutants of its method
 * @param source the source file's path below its root
 * @param change such as {@code score >= 680 -> score > 680}
 * @param field the field whose initial value it changes, if it is in an initialiser or a
 *     constructor
 */
public record Mutant(
    String id,
    ClassMember method,
    int index,
    Kind kind,
    String source,
    int line,
    String change,
    @Nullable ClassMember field) {

  /** What is changed. */
  public enum Kind {
    BOUNDARY,
    /** A comparison or a condition is negated. */
    SENSE,
    /** A condition is always true, or always false. */
    GUARD,
    AND_OR,
    /** A switch's label goes to the default. */
    LABEL,
    CONSTANT,
    ARITHMETIC,
    ROUNDING,
    /** A call of a void method is removed. */
    CALL,
    RESULT,
    /** A row of a decision table is dropped. */
    RULE,
    /** A catalog's annotation, which takes effect whether or not the method runs. */
    CATALOG
  }
}
