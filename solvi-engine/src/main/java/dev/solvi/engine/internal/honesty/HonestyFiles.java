package dev.solvi.engine.internal.honesty;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import dev.solvi.engine.internal.report.FlawText;
import dev.solvi.engine.internal.report.JsonResultFile;
import dev.solvi.engine.internal.report.SuiteTestStatus;
import dev.solvi.engine.internal.report.XmlSuite;
import dev.solvi.engine.internal.report.XmlSuites;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code honesty.json}, and an XML suite for each set. */
record HonestyFiles(GoalContext context, HonestyRequest request) {
  private static final int MAX_IN_XML = 20;

  void write(List<SetVerdict> verdicts, HonestyTally total) throws IOException {
    var suites = new XmlSuites(context.layout(), context.scratch(), HonestyRequest.GOAL);
    var json = new JsonResultFile(context.layout(), context.scratch(), HonestyRequest.GOAL);
    ObjectNode head =
        Json.object()
            .put("ok", verdicts.stream().allMatch(SetVerdict::ok))
            .put("tolerance", request.tolerance());
    head.set("metrics", total.toJson());
    json.open(head, "files");
    var regressions = new ArrayList<String>();
    for (SetVerdict verdict : verdicts) {
      writeSuite(suites.open(context.layout().base().resolve(verdict.file()).normalize()), verdict);
      json.add(toJson(verdict));
      for (HonestyMetric metric : verdict.regressions()) {
        regressions.add(
            "%s: %s, in %s".formatted(metric.key(), verdict.figures(metric), verdict.file()));
      }
    }
    json.close(Json.object().set("regressions", Json.array(regressions)));
  }

  /** A test for being comparable with the baseline, and then one for each metric. */
  private void writeSuite(XmlSuite suite, SetVerdict verdict) throws IOException {
    String advice = "if intended: " + HonestyConsole.acceptCommand(context);
    String incomparable = verdict.incomparable();
    if (incomparable == null) {
      suite.add("baseline", SuiteTestStatus.PASSED, 0, "", List.of());
    } else if (verdict.flaws().isEmpty()) {
      suite.add("baseline", SuiteTestStatus.FAILED, 0, incomparable, List.of(incomparable, advice));
    } else {
      List<String> flaws = FlawText.lines(verdict.file(), verdict.flaws());
      suite.add("baseline", SuiteTestStatus.ERROR, 0, flaws.get(0), flaws);
    }
    for (HonestyMetric metric : HonestyMetric.values()) {
      String figures = metric.words + " " + verdict.figures(metric);
      if (incomparable != null) {
        suite.skip(metric.key(), incomparable);
      } else if (verdict.regressions().contains(metric)) {
        var lines = new ArrayList<>(List.of(figures));
        HonestyConsole.mistakes(verdict.file(), requireNonNull(verdict.set())).stream()
            .limit(MAX_IN_XML)
            .forEach(lines::add);
        lines.add(advice);
        suite.add(metric.key(), SuiteTestStatus.FAILED, 0, figures, lines);
      } else if (requireNonNull(verdict.before()).metrics().containsKey(metric)) {
        suite.add(metric.key(), SuiteTestStatus.PASSED, 0, "", List.of(figures));
      }
    }
    suite.publish();
  }

  private static ObjectNode toJson(SetVerdict verdict) {
    ObjectNode json =
        Json.object()
            .put("file", verdict.file())
            .put("ok", verdict.ok())
            .put("problem", verdict.incomparable())
            .put("error", FlawText.joined(verdict.file(), verdict.flaws()));
    json.set(
        "regressions", Json.array(verdict.regressions().stream().map(HonestyMetric::key).toList()));
    HonestyBaseline.Entry before = verdict.before();
    json.set("baseline", before == null ? NullNode.instance : HonestyBaseline.toJson(before));
    MeasuredSet set = verdict.set();
    if (set == null || !set.flaws.isEmpty()) {
      return json;
    }
    json.put("size", set.cases)
        .put("unlabelled", set.unlabelled)
        .set("metrics", set.tally.toJson());
    ArrayNode confusion = json.putArray("confusion");
    set.matrices.forEach((question, matrix) -> confusion.add(toJson(question, matrix.grid())));
    ArrayNode mistakes = json.putArray("mistakes");
    for (MeasuredSet.Mistake mistake : set.mistakes) {
      ScoredAnswer answer = mistake.answer();
      mistakes
          .addObject()
          .put("line", mistake.line())
          .put("name", mistake.name())
          .put("question", answer.question())
          .put("expected", answer.expected())
          .put("actual", answer.actual())
          .put("confidence", answer.confidence())
          .put("injected", answer.injection() == ScoredAnswer.Injection.FOLLOWED);
    }
    return json;
  }

  private static ObjectNode toJson(String question, ConfusionMatrix.Grid grid) {
    ObjectNode json = Json.object().put("question", question);
    json.set("expected", Json.array(grid.expected()));
    json.set("actual", Json.array(grid.actual()));
    ArrayNode counts = json.putArray("counts");
    for (List<Long> row : grid.counts()) {
      ArrayNode cells = counts.addArray();
      row.forEach(cells::add);
    }
    return json;
  }
}
