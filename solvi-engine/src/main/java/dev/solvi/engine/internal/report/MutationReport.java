package dev.solvi.engine.internal.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.report.MutationResult.Judged;
import dev.solvi.engine.internal.report.MutationResult.Status;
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

  private final Layout layout;
  private final MutationResult result;
  private final Solutions solutions;
  private final String notes;

  public MutationReport(Layout layout, MutationResult result, Solutions solutions) {
    this.solutions = solutions;
    this.layout = layout;
    this.result = result;
    this.notes = layout.onConsole(layout.base().resolve(MutationResult.NOTES));
  }

  /** Writes the files, and returns the outcome. */
  public Outcome publish(Path scratch) throws IOException {
    writeJson(scratch);
    var page = new Page();
    result
        .idleGlobs()
        .forEach(
            glob ->
                page.add(
                    Outcome.Level.WARN,
                    glob
                        + " matches no code that has mutants; check solvi.targets and solvi.excludes"));
    if (result.mutants().isEmpty()) {
      return new Outcome(
          Outcome.Verdict.UNMATCHED,
          result.leftOut() > 0
              ? "solvi.targets and solvi.excludes leave none of "
                  + Text.count(result.leftOut(), "mutant")
              : "the cases reach no main code of this build that has a mutant",
          page.lines());
    }
    writeXml(scratch);
    listTheLiving(page);
    page.paragraph(
        Outcome.Level.WARN,
        result.staleNotes().stream()
            .map(note -> notes + ":" + note.line() + "  stale note: " + note.message())
            .toList());
    Outcome.Verdict verdict = result.ok() ? Outcome.Verdict.PASSED : Outcome.Verdict.FAILED;
    return new Outcome(
        solutions.trouble() == null ? verdict : Outcome.Verdict.BROKEN,
        summary() + solutions.summary(),
        page.lines());
  }

  private void listTheLiving(Page page) {
    Outcome.Level level = result.ok() ? Outcome.Level.WARN : Outcome.Level.ERROR;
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
    page.paragraph(Outcome.Level.INFO, solutions.domain());
    page.paragraph(
        Outcome.Level.INFO,
        solutions.files().stream()
            .map(
                file ->
                    "Wrote "
                        + layout.onConsole(file)
                        + "; check its answers, and keep it under src/test.")
            .toList());
    living.stream()
        .filter(mutant -> solutions.kindOf(mutant.id()) != Solutions.Kind.CASE)
        .findFirst()
        .ifPresent(mutant -> page.paragraph(level, advice(mutant)));
  }

  private List<String> lines(Judged mutant) {
    String line = "  " + word(mutant.status()) + ": " + mutant.change() + "  [" + mutant.id() + "]";
    Solutions.Solution solution = solutions.byMutant().get(mutant.id());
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
    var draft = new Draft(scratch.resolve(NAME));
    StringBuilder out = draft.text();
    out.append(
        "{\"version\":" + VERSION + ",\"ok\":" + result.ok() + ",\"score\":" + result.score());
    out.append(",\"leftOut\":" + result.leftOut() + ",\"invalid\":" + result.invalid());
    JsonWriter.texts(
        out.append(",\"staleNotes\":"),
        result.staleNotes().stream().map(FileResult.Fault::message).toList());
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
      Solutions.Solution solved = solutions.byMutant().get(mutant.id());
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
    var suite = new XmlSuite("solvi.mutate." + layout.name() + ".mutants", scratch);
    CaseResult.Kind gate = result.ok() ? CaseResult.Kind.PASSED : CaseResult.Kind.FAILED;
    suite.add("score", gate, 0, summary(), List.of(summary()));
    for (Judged mutant : result.mutants()) {
      boolean alive = mutant.status().isAlive();
      suite.add(
          mutant.id() + " " + mutant.change(),
          alive ? gate : CaseResult.Kind.PASSED,
          0,
          word(mutant.status()) + " at " + mutant.source().location(),
          alive
              ? Stream.concat(Stream.of(mutant.source().toString()), lines(mutant).stream())
                  .toList()
              : List.of());
    }
    suite.publish(layout.xmlReports().resolve(Layout.xmlPrefix("mutate") + "mutants.xml"));
  }
}
