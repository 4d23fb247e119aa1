package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.diff.Change;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.Example;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;

/** Picks decisions out of a baseline, as cases that expect the answers which they had. */
public final class ChangedDecisions {
  /**
   * One decision.
   *
   * @param theCase named for its record or line
   * @param changed whether it now has other answers than the case expects
   */
  public record Picked(Example theCase, SubjectSpec spec, String baseline, boolean changed) {}

  private final Request.Diff request;
  private final CrashGuard crashGuard;
  private final DiffSetup rerunner;

  private ChangedDecisions(
      ModuleLayout layout, ClassLoader loader, Request.Diff request, CrashGuard crashGuard)
      throws IOException {
    this.request = request;
    this.crashGuard = crashGuard;
    this.rerunner = new DiffSetup(layout, loader, request, crashGuard);
  }

  /**
   * Returns the decision with a number or an id, or else the first that changed in each way.
   *
   * @throws DiffException if the baseline cannot be read, or that decision cannot be re-run
   */
  public static List<Picked> in(
      ModuleLayout layout,
      ClassLoader loader,
      Request.ExplainDecisions request,
      CrashGuard crashGuard)
      throws IOException {
    var decisions = new ChangedDecisions(layout, loader, request.diff(), crashGuard);
    if (!decisions.rerunner.hasSubjects()) {
      return List.of();
    }
    String wanted = request.decision();
    return wanted == null
        ? decisions.firstOfEachKind(request.search().explaining().count())
        : decisions.named(wanted);
  }

  /** Decisions that cannot be re-run are the diff's to report. */
  private List<Picked> firstOfEachKind(int count) throws IOException {
    var byKind = new LinkedHashMap<List<DiffResult.Kind>, Picked>();
    DecisionChecker examiner = rerunner.examiner();
    try (Baseline baseline = rerunner.open(rerunner.filters())) {
      Baseline.Item item;
      long left = request.selection().limit();
      for (int index = 0;
          left > 0 && byKind.size() < count && (item = baseline.next()) != null;
          index++) {
        CheckedDecision finding = examiner.examine(index, item).finding();
        left -=
            finding instanceof CheckedDecision.Compared || finding instanceof CheckedDecision.Failed
                ? 1
                : 0;
        if (finding instanceof CheckedDecision.Compared compared) {
          List<DiffResult.Kind> kind = compared.movedAnswers();
          if (!kind.isEmpty() && !byKind.containsKey(kind)) {
            String place = item.place();
            examiner
                .rerun(index, item.reader().get())
                .ifPresent(rerun -> byKind.put(kind, picked(baseline, place, rerun)));
          }
        }
        crashGuard.enter(CrashGuard.IDLE);
      }
    }
    return List.copyOf(byKind.values());
  }

  private List<Picked> named(String wanted) throws IOException {
    try (Baseline baseline = rerunner.open(rerunner.filters())) {
      Baseline.Item item;
      for (int index = 0; (item = baseline.next()) != null; index++) {
        if (Long.toString(item.number()).equals(wanted) || hasId(item, wanted)) {
          String place = item.place();
          try {
            return rerunner
                .examiner()
                .rerun(index, item.reader().get())
                .map(rerun -> picked(baseline, place, rerun))
                .stream()
                .toList();
          } catch (RowException e) {
            throw new DiffException(place + " cannot be re-run: " + e.reason());
          } finally {
            crashGuard.enter(CrashGuard.IDLE);
          }
        }
      }
    }
    return List.of();
  }

  private static boolean hasId(Baseline.Item item, String id) {
    try {
      return item.link() != null && item.reader().get().response().id().equals(id);
    } catch (RowException e) {
      return false;
    }
  }

  private Picked picked(Baseline baseline, String place, RerunDecision rerun) {
    List<String> changed = rerun.moved().stream().map(Change::question).toList();
    var expected = new LinkedHashMap<String, JsonNode>();
    rerun
        .attempt()
        .before()
        .answers()
        .forEach((question, answer) -> expected.put(question, Answers.json(answer)));
    JsonNode thrown = expected.remove(MethodAnswers.THROWS);
    expected
        .keySet()
        .removeIf(question -> !Names.withSameKey(question, request.gate().ignored()).isEmpty());
    if (!changed.isEmpty() && !changed.contains(MethodAnswers.THROWS)) {
      expected.keySet().removeIf(question -> Names.match(question, changed) == null);
    }
    return new Picked(
        Example.expecting(place, rerun.query(), expected, thrown == null ? null : thrown.asText()),
        rerunner.specOf(rerun.decider()),
        rerunner.shown(baseline.name()),
        !changed.isEmpty());
  }
}
