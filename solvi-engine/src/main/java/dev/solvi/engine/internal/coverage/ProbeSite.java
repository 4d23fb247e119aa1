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
    /** One of the ways out of a condition or a switch that a person wrote. */
    BRANCH,
    /** One of the answers of a comparing call, or a way out of the compiler's own branch. */
    TURN,
    /** Two values meet, or a loop goes round. Paths do not show it. */
    SILENT
  }

  /** Returns {@code Loan.java:52}. */
  public String location() {
    return source.substring(source.lastIndexOf('/') + 1) + ":" + line;
  }
}
