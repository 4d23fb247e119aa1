package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.List;

/** Says what to do next about a diff's changes. */
record DiffAdvice(Request.Diff request, Commands commands, DiffTally tally) {

  /** Returns the setting that names the earlier build. */
  String against() {
    return commands.set("against=<git:REVISION, a version, a jar or a folder>");
  }

  List<String> about(List<DiffResult.Group> groups, DiffResult.Totals totals) {
    List<ChangeKind> open =
        groups.stream()
            .filter(group -> group.reason() == null)
            .map(DiffResult.Group::kind)
            .toList();
    var advice = new ArrayList<String>();
    if (request.against().isEmpty()
        && open.stream().anyMatch(kind -> kind.has(ChangeCause.Why.UNKNOWN))) {
      advice.add("for the causes, name the build that made the baseline: " + against());
    }
    if (request.against().libraries().isEmpty()
        && open.stream().anyMatch(kind -> kind.has(ChangeCause.Why.DRIFT))) {
      advice.add(
          "the earlier build's libraries are not known, so it ran on today's; if one has changed,"
              + " that may be the drift: add its old group:artifact:version to solvi.against");
    }
    open.stream()
        .filter(kind -> kind.after().equals(Transition.NOT_ASKED))
        .findFirst()
        .ifPresent(
            gone ->
                advice.add(
                    "if a key that the code does not answer is no answer at all, list it in solvi.ignore"
                        + (tally.newQuestions.isEmpty()
                            ? ""
                            : "; if it was renamed: "
                                + commands.set(
                                    "renamed="
                                        + (gone.question().equals("*") ? "OLD" : gone.question())
                                        + "="
                                        + tally.newQuestions.first()))));
    if (open.stream()
        .anyMatch(
            kind -> ValuePath.parse(kind.question()).segments().contains(ValuePath.Segment.ANY))) {
      advice.add(
          "* is a key that does not stand in the code, and may be production data; to see it: "
              + commands.set("showValues=true"));
    }
    if (totals.errors() > 0 && request.showValues().isEmpty()) {
      advice.add(
          "for details, which may quote production data: " + commands.set("showValues=true"));
    }
    if (totals.changed() > 0 && tally.unstable.isEmpty()) {
      advice.add("if intended: " + commands.again("accept") + " " + commands.set("reason='...'"));
    }
    return advice;
  }
}
