package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.JavaCode;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.WritesToCollaborators;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Names;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;

/**
 * The code that answers for one system of a baseline.
 *
 * @param name the system's, in stores
 * @param isPlain whether it takes and gives only single values and records of them, which any log
 *     shows whole
 */
record DiffSubject(
    String name,
    SubjectSpec spec,
    GuardedSubject code,
    AbsentInputs absentInputs,
    boolean isPlain) {

  static DiffSubject of(
      String name, SubjectSpec spec, GuardedSubject code, ProjectHierarchy project) {
    boolean plain =
        code.capability(JavaCode.class).map(JavaCode::entryMethods).orElse(List.of()).stream()
            .flatMap(
                method ->
                    Stream.concat(
                        Stream.of(method.getGenericParameterTypes()).map(Types::of),
                        Stream.of(
                            MethodAnswers.resultType(Types.of(method.getGenericReturnType())))))
            .allMatch(type -> Types.isImmutable(type) || type.hasRawClass(Clock.class));
    return new DiffSubject(
        name,
        spec,
        code,
        new AbsentInputs(code, project),
        plain && code.schema().collaborators().isEmpty());
  }

  SubjectSchema schema() {
    return code.schema();
  }

  /**
   * Makes a decision of a baseline on this code.
   *
   * @param doing how a failure starts, such as "re-running it"
   * @throws RowException if there is no outcome to compare; its reason quotes no value
   */
  Outcome decide(Query query, CrashGuard crashGuard, int item, String doing) {
    return comparable(code.decide(query, crashGuard, item), doing);
  }

  /** Does the same for an outcome that it has already. */
  Outcome comparable(Outcome outcome, String doing) {
    if (outcome instanceof Outcome.Refused refused) {
      String field = refused.problem().field();
      String input =
          schema().inputs().containsKey(field)
              ? "the input " + field
              : "one of the inputs " + inputNames();
      throw new RowException(
          input
              + " is missing, does not fit its type, or is refused by it"
              + (refused.thrown() == null
                  ? "; if a constant or class was renamed, add old=new to solvi.renamed"
                  : ""),
          refused.problem().getMessage());
    }
    if (outcome instanceof Outcome.Failed failed) {
      throw switch (failed.reason()) {
        case CRASHED, LIVE -> new RowException(doing + " " + failed.problem());
        case NO_TIME ->
            new RowException(
                "the code reads a Clock, and the decision has no time; set solvi.timePointer or solvi.timeColumn");
        case UNUSABLE ->
            new RowException(
                "the subject cannot be called with this input, or its result cannot be read",
                failed.problem());
        case OPAQUE -> new RowException(failed.problem());
        case UNANSWERED -> RowException.unanswered(failed.problem());
        case ERROR -> threw(doing, requireNonNull(failed.thrown()));
      };
    }
    return outcome;
  }

  /** Returns a decision with the writes in its record among the answers that it expects. */
  Example expectingItsWrites(Example recorded, Outcome today) {
    return code.capability(WritesToCollaborators.class)
        .map(subject -> subject.expectingItsWrites(recorded, today))
        .orElse(recorded);
  }

  /** Restates an exception, whose message may quote a value. */
  static RowException threw(String doing, Throwable thrown) {
    return new RowException(
        doing + " threw " + thrown.getClass().getName(), StackTraces.describe(thrown));
  }

  String inputNames() {
    return Names.list(schema().inputs().keySet());
  }
}
