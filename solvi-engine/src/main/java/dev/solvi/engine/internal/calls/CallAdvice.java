package dev.solvi.engine.internal.calls;

import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.WatchedMethod;

/** Says why a call has no answer, and what to do. No text here quotes a value. */
final class CallAdvice {
  private CallAdvice() {}

  static String notGiven(WatchedMethod method, boolean forOtherArguments) {
    return forOtherArguments
        ? "the code calls %s with arguments for which \"given\" has no answer; add them, or \"%s\" for any"
            .formatted(method, method.name())
        : "the code calls %s, for which there is no answer; add \"given\": {\"%s\": ...} with %s"
            .formatted(method, method.name(), Types.withArticle(method.result()));
  }

  static String notRecorded(WatchedMethod method) {
    return "the code calls %s, which was not recorded; %s%s"
        .formatted(
            method,
            supply(method),
            method.effect() == CallEffect.UNCLEAR
                ? ", and unless it only reads, list it in solvi.writes"
                : "");
  }

  static String codeNotRun(WatchedMethod method, String type) {
    return ("the code passes a %s to %s, which a stand-in does not run; build that collaborator in"
            + " \"instance\", or if the case does not depend on it, add \"given\": {\"%s\": null}")
        .formatted(type, method, method.name());
  }

  static String otherArguments(WatchedMethod method) {
    return "the code calls %s with other arguments than were recorded; %s%s"
        .formatted(
            method,
            supply(method),
            method.effect() == CallEffect.READ
                ? ""
                : ", or if it is a write, list it in solvi.writes");
  }

  static String moreOften(WatchedMethod method) {
    return "the code calls %s more often than was recorded, and its answers differed; %s"
        .formatted(method, supply(method));
  }

  static String onAnotherThread(WatchedMethod method) {
    return ("the code calls %s on another thread, and that was not recorded; in production, run the"
            + " task on an executor that is a bean or comes from recorder.watch, and record anew")
        .formatted(method);
  }

  static String opaqueArgument(WatchedMethod method, String type) {
    return "the code passes a %s to %s, which solvi cannot compare; watch the class that makes this call"
        .formatted(type, method);
  }

  static String redeclared(WatchedMethod method) {
    return "the query of %s has changed since it was recorded, so its answer is not known; %s"
        .formatted(method, supply(method));
  }

  static String unrecorded(WatchedMethod method) {
    return ("the arguments or the result of %s could not be recorded, as they were too large, had no"
            + " JSON form or were left out; %s")
        .formatted(method, supply(method));
  }

  static String leftOut(WatchedMethod method) {
    return "the code may read a key that the recorder left out of the result of %s; record it, or %s"
        .formatted(method, supply(method));
  }

  static String unfit(WatchedMethod method) {
    return "what %s gave cannot be restored as %s, or is an exception that the build lacks; %s"
        .formatted(method, Types.withArticle(method.result()), supply(method));
  }

  static String movedAcrossAWrite(String call) {
    return "the code calls %s before or after other writes than it did, so its answer is not known"
        .formatted(call);
  }

  static String movedAcrossAChange(String call) {
    return ("the code calls %s before or after other changes to its entities than it did, so its"
            + " answer is not known")
        .formatted(call);
  }

  static String incomplete() {
    return "its record lacks some calls: there were too many, or a task was still running when it was saved";
  }

  private static String supply(WatchedMethod method) {
    return "give an answer with solvi.defaults=%s=%s"
        .formatted(method.name(), method.givesNothing() ? "" : "VALUE");
  }
}
