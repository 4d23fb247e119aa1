package dev.solvi.engine.internal.mutate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.mutate.MutationResult.Judged;
import dev.solvi.engine.internal.mutate.MutationResult.Status;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.SourceLine;
import dev.solvi.engine.internal.report.StreamedFile;
import dev.solvi.engine.internal.report.TestStatus;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.XmlSuites;
import dev.solvi.engine.internal.solver.SolvedMutants;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Renders the mutants' verdicts for the console, {@code mutate.json} and an XML suite. */
public final class MutationReport {
  private static final String NAME = "mutate.json";
  private static final int VERSION = 1;
  private static final int ON_CONSOLE = 50;

  private final ModuleLayout layout;
  private final MutationResult result;
  private final SolvedMutants solutions;
  private final String notes;

  public MutationReport(ModuleLayout layout, MutationResult result, SolvedMutants solutions) {
    this.solutions = solutions;
    this.layout = layout;
    this.result = result;
    this.notes = layout.onConsole(layout.base().resolve(MutationResult.NOTES));
  }

  /** Writes the files, and returns the outcome. */
  public GoalResult publish(Path scratch) throws IOException {
    writeJson(scratch);
    var page = new ConsoleLines();
    result
        .idleGlobs()
        .forEach(
            glob ->
                page.add(
                    GoalResult.Level.WARN,
                    glob
                        + " matches no code that has mutants; check solvi.targets and solvi.excludes"));
    if (result.mutants().isEmpty()) {
      return new GoalResult(
          GoalResult.Verdict.UNMATCHED,
          result.leftOut() > 0
              ? "solvi.targets and solvi.excludes leave none of "
                  + Text.count(result.leftOut(), "mutant")
              : "the cases reach no main code of this build that has a mutant",
          page.lines());
    }
    writeXml(scratch);
    listTheLiving(page);
    page.paragraph(
        GoalResult.Level.WARN,
        result.staleNotes().stream()
            .map(note -> notes + ":" + note.line() + "  stale note: " + note.message())
            .toList());
    GoalResult.Verdict verdict =
        result.ok() ? GoalResult.Verdict.PASSED : GoalResult.Verdict.FAILED;
    return new GoalResult(
        solutions.trouble() == null ? verdict : GoalResult.Verdict.BROKEN,
        summary() + solutions.summary(),
        page.lines());
  }

  private void listTheLiving(ConsoleLines page) {
    GoalResult.Level level = result.ok() ? GoalResult.Level.WARN : GoalResult.Level.ERROR;
    List<Judged> living =
        result.mutants().stream().filter(mutant -> mutant.status().isAlive()).toList();
    var byLine = new LinkedHashMap<SourceLine, List<String>>();
    living.stream()
        .limit(ON_CONSOLE)
        .forEach(
            mutant ->
                byLine
                    .computeIfAbsent(
                        mutant.source(), line -> new ArrayList<>(List.of(line.toString())))
                    .addAll(lines(mutant)));
    page.paragraph(level, byLine.values().stream().flatMap(List::stream).toList());
    if (living.size() > ON_CONSOLE) {
      page.add(
          level,
          "and "
              + Text.count(living.size() - ON_CONSOLE, "more mutant")
              + "; all are in "
              + layout.onConsole(layout.results().resolve(NAME)));
    }
    page.paragraph(GoalResult.Level.INFO, solutions.domain());
    page.paragraph(
        GoalResult.Level.INFO,
        solutions.files().stream()
            .map(
                file ->
                    "Wrote "
                        + layout.onConsole(file)
                        + "; check its answers, and keep it under src/test.")
            .toList());
    living.stream()
        .filter(mutant -> solutions.kindOf(mutant.id()) != SolvedMutants.Kind.CASE)
        .findFirst()
        .ifPresent(mutant -> page.paragraph(level, advice(mutant)));
  }

  private List<String> lines(Judged mutant) {
    String line = "  " + word(mutant.status()) + ": " + mutant.change() + "  [" + mutant.id() + "]";
    SolvedMutants.Solution solution = solutions.byMutant().get(mutant.id());
    return solution == null ? List.of(line) : List.of(line, "    " + solution);
  }

  private List<String> advice(Judged example) {
    return List.of(
        "Add a case that notices the change"
            + (solutions.byMutant().isEmpty() ? ", or let -Dsolvi.solve write it" : "")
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
            Text.number(count) + " " + (status == Status.TIMEOUT ? "timed out" : word(status)));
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

  private static String word(Status status) {
    return status.name().toLowerCase(Locale.ROOT);
  }

  private void writeJson(Path scratch) throws IOException {
    var draft = new StreamedFile(scratch.resolve(NAME));
    StringBuilder out = draft.text();
    out.append(
        "{\"version\":" + VERSION + ",\"ok\":" + result.ok() + ",\"score\":" + result.score());
    out.append(",\"leftOut\":" + result.leftOut() + ",\"invalid\":" + result.invalid());
    JsonWriter.texts(
        out.append(",\"staleNotes\":"), result.staleNotes().stream().map(Flaw::message).toList());
    out.append(",\"mutants\":[");
    String separator = "\n";
    for (Judged mutant : result.mutants()) {
      ObjectNode json =
          Json.object()
              .put("id", mutant.id())
              .put("method", mutant.method())
              .put("line", mutant.line());
      json.put("change", mutant.change())
          .put("status", word(mutant.status()))
          .put("kind", mutant.kind());
      json.put("source", mutant.source().text()).put("reachedBy", mutant.reaching());
      SolvedMutants.Solution solved = solutions.byMutant().get(mutant.id());
      if (solved != null) {
        json.put("solved", solved.kind().name().toLowerCase(Locale.ROOT));
        json.put("solution", solved.detail());
      }
      JsonWriter.append(
          out.append(separator),
          json.put("killedBy", mutant.killer()).put("why", mutant.why()),
          false);
      separator = ",\n";
      draft.spill();
    }
    out.append("]}\n");
    draft.publish("", layout.results().resolve(NAME));
  }

  /**
   * A living mutant is a failure only if the gate is red, so that a CI server agrees with Maven.
   */
  private void writeXml(Path scratch) throws IOException {
    var suite = new XmlSuites(layout, scratch, "mutate").open("mutants");
    TestStatus gate = result.ok() ? TestStatus.PASSED : TestStatus.FAILED;
    suite.add("score", gate, 0, summary(), List.of(summary()));
    for (Judged mutant : result.mutants()) {
      boolean alive = mutant.status().isAlive();
      suite.add(
          mutant.id() + " " + mutant.change(),
          alive ? gate : TestStatus.PASSED,
          0,
          word(mutant.status()) + " at " + mutant.source().location(),
          alive
              ? Stream.concat(Stream.of(mutant.source().toString()), lines(mutant).stream())
                  .toList()
              : List.of());
    }
    suite.publish();
  }
}
