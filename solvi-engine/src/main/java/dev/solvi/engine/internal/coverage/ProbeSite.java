package dev.solvi.engine.internal.coverage;

/**
 * A place in the project's code that a run can pass.
 *
 * @param source the source file's path below its root, such as {@code com/acme/Loan.java}
 * @param method such as {@code Loan.decide}
 * @param entry the id of the site at which its method is entered
 */
public record ProbeSite(Kind kind, String source, int line, String method, int entry) {
  /** What happens at a site. */
  public enum Kind {
    ENTRY,
    EXIT,
    LINE,
    /** One outcome of a condition or a switch in the source. */
    BRANCH,
    /** One result of a comparing call, or one outcome of a branch that the compiler added. */
    IMPLICIT_BRANCH,
    /** A comparison of operands, a backward jump or a call of exit. It is in no path. */
    OFF_PATH
  }

  /** Returns {@code Loan.java:52}. */
  public String location() {
    return source.substring(source.lastIndexOf('/') + 1) + ":" + line;
  }
}
