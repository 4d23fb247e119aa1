package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.compare.OutcomeComparer;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.PathDifference;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * How the outcome of some build differs from a decision's record. Builds are compared by this and
 * not directly, so that ignored paths, fresh ids and time stamps count as they do in the diff.
 */
record AnswerShift(List<PathDifference> differences, double confidenceTolerance) {

  /** Returns null if the outcome is no answer to this decision. */
  static @Nullable AnswerShift of(RerunDecision rerun, Outcome outcome, double tolerance) {
    if (outcome instanceof Outcome.Failed || outcome instanceof Outcome.Refused) {
      return null;
    }
    List<Mismatch> mismatches =
        OutcomeComparer.compare(rerun.example(), outcome, rerun.subject().schema(), tolerance);
    return RestorationCheck.obstacle(rerun.recorded(), outcome, mismatches).isPresent()
        ? null
        : of(mismatches, tolerance);
  }

  static AnswerShift of(List<Mismatch> mismatches, double tolerance) {
    var all = new ArrayList<PathDifference>();
    for (Mismatch change : mismatches) {
      boolean ofCalls =
          List.of(MethodAnswers.WRITES, MethodAnswers.CHANGED).contains(change.question());
      for (PathDifference at :
          PathDifference.between(change.question(), change.expected(), change.actual())) {
        // The record has been given an empty list for each write that only today's code makes.
        if (!(ofCalls && isEmpty(at.beforeValue()) && isEmpty(at.afterValue()))) {
          all.add(at);
        }
      }
    }
    return new AnswerShift(all, tolerance);
  }

  private static boolean isEmpty(JsonNode calls) {
    return calls.isObject()
        ? StreamSupport.stream(calls.spliterator(), false).allMatch(AnswerShift::isEmpty)
        : (!calls.isValueNode() && calls.isEmpty());
  }

  boolean isAsRecordedAt(ValuePath path) {
    return at(path).isEmpty();
  }

  /** Whether another build has the same value at a path. */
  boolean agreesAt(ValuePath path, @Nullable AnswerShift other) {
    if (other == null) {
      return false;
    }
    List<PathDifference> own = at(path);
    List<PathDifference> others = other.at(path);
    return own.size() == others.size()
        && IntStream.range(0, own.size()).allMatch(i -> agree(own.get(i), others.get(i)));
  }

  private boolean agree(PathDifference one, PathDifference other) {
    return one.path().equals(other.path())
        && agree(one.before(), other.before())
        && agree(one.after(), other.after());
  }

  private boolean agree(@Nullable AnswerValue one, @Nullable AnswerValue other) {
    if (one == null || other == null) {
      return Objects.equals(one, other);
    }
    return one.agreesWith(other) && !one.differsInManner(other, confidenceTolerance);
  }

  /** Returns the differences at a path, inside it, and at what holds it. */
  private List<PathDifference> at(ValuePath path) {
    return differences.stream().filter(it -> overlap(it.path(), path)).toList();
  }

  private static boolean overlap(ValuePath one, ValuePath other) {
    for (int i = 0; i < Math.min(one.segments().size(), other.segments().size()); i++) {
      String name = one.segments().get(i).name();
      String otherName = other.segments().get(i).name();
      if (!name.equals(otherName) && (i > 0 || !Names.key(name).equals(Names.key(otherName)))) {
        return false;
      }
    }
    return true;
  }
}
