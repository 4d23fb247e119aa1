package dev.solvi.engine.internal.report;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one case went.
 *
 * @param index its place in its file
 * @param notes what is worth knowing but fails nothing
 * @param stackTrace of the exception that a problem speaks of
 */
public record CaseResult(
    int index,
    int line,
    String name,
    Kind kind,
    List<String> problems,
    List<String> notes,
    List<String> stackTrace,
    List<Reported> answers,
    long nanos,
    @Nullable Explanation explanation) {
  public CaseResult(
      int index,
      int line,
      String name,
      Kind kind,
      List<String> problems,
      List<String> notes,
      List<String> stackTrace,
      List<Reported> answers,
      long nanos) {
    this(index, line, name, kind, problems, notes, stackTrace, answers, nanos, null);
  }

  public CaseResult with(Explanation found) {
    return new CaseResult(
        index, line, name, kind, problems, notes, stackTrace, answers, nanos, found);
  }

  /** Returns this result with more to say. A problem fails a case that had passed. */
  public CaseResult with(List<String> moreProblems, List<String> moreNotes) {
    return new CaseResult(
        index,
        line,
        name,
        ok() && !moreProblems.isEmpty() ? Kind.FAILED : kind,
        Stream.concat(problems.stream(), moreProblems.stream()).toList(),
        Stream.concat(notes.stream(), moreNotes.stream()).toList(),
        stackTrace,
        answers,
        nanos,
        explanation);
  }

  /** Surefire's three: an unmet expectation is a failure, and anything else an error. */
  public enum Kind {
    PASSED,
    FAILED,
    ERROR
  }

  /** An answer, with its value as JSON text. */
  public record Reported(String question, String json, String status) {}

  public boolean ok() {
    return kind == Kind.PASSED;
  }
}
