package dev.solvi.engine.internal.mutate;

import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.live.LiveEffect;
import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.mutate.MutationResult.Judged;
import dev.solvi.engine.internal.mutate.MutationResult.Status;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.JsonResultFile;
import dev.solvi.engine.internal.report.RerunAdvice;
import dev.solvi.engine.internal.report.SourceExcerpt;
import dev.solvi.engine.internal.report.SuiteTestStatus;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.XmlSuites;
import dev.solvi.engine.internal.rules.RuleFiles;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.solver.SolvedMutants;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Renders the mutants' verdicts for the console, {@code mutate.json} and an XML suite. */
public final class MutationReport {
  private static final String GOAL = "mutate";
  private static final int VERSION = 1;
  private static final int ON_CONSOLE = 50;

  private final GoalContext context;
  private final ModuleLayout layout;
  private final MutationResult result;
  private final SolvedMutants solutions;
  private final String notes;

  public MutationReport(GoalContext context, MutationResult result, SolvedMutants solutions) {
    this.solutions = solutions;
    this.context = context;
    this.layout = context.layout();
    this.result = result;
    this.notes = layout.onConsole(layout.base().resolve(MutationResult.NOTES));
  }

  /** Writes the files, and returns the outcome. */
  public GoalResult publish() throws IOException {
    writeJson();
    var console = new ConsoleLines();
    for (String glob : result.idleGlobs()) {
      console.warn(
          glob + " matches no code that has mutants; check solvi.targets and solvi.excludes");
    }
    if (result.mutants().isEmpty()) {
      return new GoalResult(
          GoalResult.Verdict.UNMATCHED,
          result.leftOut() > 0
              ? "solvi.targets and solvi.excludes leave none of "
                  + Text.count(result.leftOut(), "mutant")
              : "the cases reach no main code of this build that has a mutant",
          console.lines());
    }
    writeXml();
    listSurvivors(console);
    console.paragraph(
        GoalResult.Level.WARN,
        result.staleNotes().stream()
            .map(note -> notes + ":" + note.line() + "  stale note: " + note.message())
            .toList());
    GoalResult.Verdict verdict =
        result.ok() ? GoalResult.Verdict.PASSED : GoalResult.Verdict.FAILED;
    return new GoalResult(
        solutions.trouble() == null ? verdict : GoalResult.Verdict.BROKEN,
        summary() + solutions.summary(),
        console.lines());
  }

  private void listSurvivors(ConsoleLines console) {
    GoalResult.Level level = result.ok() ? GoalResult.Level.WARN : GoalResult.Level.ERROR;
    List<Judged> living =
        result.mutants().stream().filter(mutant -> mutant.status().isAlive()).toList();
    var byLine = new LinkedHashMap<SourceExcerpt, List<String>>();
    for (Judged mutant : living.subList(0, Math.min(living.size(), ON_CONSOLE))) {
      byLine
          .computeIfAbsent(mutant.source(), line -> new ArrayList<>(List.of(line.toString())))
          .addAll(lines(mutant));
    }
    console.paragraph(level, byLine.values().stream().flatMap(List::stream).toList());
    if (living.size() > ON_CONSOLE) {
      var advice = RerunAdvice.of(context, GOAL);
      console.add(level, advice.remainder(living.size() - ON_CONSOLE, "more mutant"));
    }
    console.paragraph(GoalResult.Level.INFO, solutions.domain());
    console.paragraph(
        GoalResult.Level.INFO,
        solutions.files().stream()
            .map(
                file ->
                    "Wrote "
                        + layout.onConsole(file)
                        + "; check its answers, and keep it under src/test.")
            .toList());
    if (result.count(Status.STOPPED::equals) > 0) {
      console.paragraph(
          level,
          List.of(
              "A mutant that is stopped is not killed. For a call without an answer, add one to a case's \"given\"."
                  + " For a live effect, "
                  + LiveEffect.ADVICE));
    }
    living.stream()
        .filter(mutant -> mutant.status() != Status.STOPPED)
        .filter(mutant -> solutions.kindOf(mutant.id()) != SolvedMutants.Kind.CASE)
        .findFirst()
        .ifPresent(mutant -> console.paragraph(level, advice(mutant)));
  }

  private List<String> lines(Judged mutant) {
    String line =
        "  " + EnumWords.of(mutant.status()) + ": " + mutant.change() + "  [" + mutant.id() + "]";
    if (mutant.status() == Status.STOPPED) {
      return List.of(line, "    " + mutant.why());
    }
    SolvedMutants.Solution solution = solutions.byMutant().get(mutant.id());
    return solution == null ? List.of(line) : List.of(line, "    " + solution);
  }

  private List<String> advice(Judged example) {
    return List.of(
        "Add a case that notices the change"
            + (solutions.byMutant().isEmpty() && !RuleFiles.isOne(example.source().file())
                ? ", or let " + context.commands().set("solve") + " write it"
                : "")
            + ". If none can, say why in "
            + notes
            + ":",
        "  {\"version\": 1, \"equivalent\": [{\"id\": \""
            + example.id()
            + "\", \"why\": \"...\"}]}");
  }

  private String summary() {
    var counts = new StringJoiner(", ");
    for (Status status : Status.values()) {
      long count = result.count(status::equals);
      if (count > 0 || status == Status.KILLED) {
        counts.add(
            Text.number(count)
                + " "
                + (status == Status.TIMEOUT ? "timed out" : EnumWords.of(status)));
      }
    }
    String minimum = BigDecimal.valueOf(result.minScore()).stripTrailingZeros().toPlainString();
    return Text.count(result.mutants().size(), "mutant")
        + ": "
        + counts
        + "; score "
        + result.score().stripTrailingZeros().toPlainString()
        + "%"
        + (result.minScore() == 0
            ? ""
            : (result.ok() ? ", which meets" : ", below") + " solvi.minScore " + minimum)
        + (result.leftOut() > 0
            ? "; "
                + Text.number(result.leftOut())
                + " more left out by solvi.targets, solvi.excludes or solvi.maxMutants"
            : "")
        + (result.invalid() > 0
            ? "; " + Text.number(result.invalid()) + " more could not be loaded"
            : "")
        + (result.staleNotes().isEmpty()
            ? ""
            : "; " + Text.count(result.staleNotes().size(), "stale note"));
  }

  private void writeJson() throws IOException {
    ObjectNode head = Json.object().put("version", VERSION).put("ok", result.ok());
    head.set("score", DecimalNode.valueOf(result.score()));
    head.put("leftOut", result.leftOut()).put("invalid", result.invalid());
    head.set("staleNotes", Json.array(result.staleNotes().stream().map(Flaw::message).toList()));
    var out = new JsonResultFile(layout, context.scratch(), GOAL);
    out.open(head, "mutants");
    for (Judged mutant : result.mutants()) {
      ObjectNode json = Json.object().put("id", mutant.id()).put("method", mutant.method());
      json.put("file", mutant.source().file()).put("line", mutant.line());
      json.put("change", mutant.change()).put("status", EnumWords.of(mutant.status()));
      json.put("kind", mutant.kind());
      json.put("source", mutant.source().text()).put("reachedBy", mutant.reaching());
      SolvedMutants.Solution solved = solutions.byMutant().get(mutant.id());
      if (solved != null) {
        json.put("solved", EnumWords.of(solved.kind()));
        json.put("solution", solved.detail());
      }
      out.add(json.put("killedBy", mutant.killer()).put("why", mutant.why()));
    }
    out.close(Json.object());
  }

  /**
   * A surviving mutant is a failure only if the goal fails, so that a CI server agrees with Maven.
   */
  private void writeXml() throws IOException {
    var suite = new XmlSuites(layout, context.scratch(), GOAL).open("mutants");
    SuiteTestStatus gate = result.ok() ? SuiteTestStatus.PASSED : SuiteTestStatus.FAILED;
    suite.add("score", gate, 0, summary(), List.of(summary()));
    for (Judged mutant : result.mutants()) {
      boolean alive = mutant.status().isAlive();
      suite.add(
          mutant.id() + " " + mutant.change(),
          alive ? gate : SuiteTestStatus.PASSED,
          0,
          EnumWords.of(mutant.status()) + " at " + mutant.source().location(),
          alive
              ? Stream.concat(Stream.of(mutant.source().toString()), lines(mutant).stream())
                  .toList()
              : List.of());
    }
    suite.publish();
  }
}
