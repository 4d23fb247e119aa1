package dev.solvi.engine.internal.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Review;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Reads verdicts back: finds their key, counts old against new, and writes them as cases. */
public final class Unblinding {
  private final Layout layout;
  private final Review.Reading request;
  private final List<Outcome.Line> lines = new ArrayList<>();

  public Unblinding(Layout layout, Review.Reading request) {
    this.layout = layout;
    this.request = request;
  }

  /**
   * Writes the cases into a folder, and the counts to {@code review.json}.
   *
   * @throws ReviewException if the verdicts or the key are unsound; nothing has then been written
   */
  public Outcome writeTo(Path folder) throws IOException {
    Verdicts verdicts = Verdicts.read(request.verdicts());
    String id = verdicts.review();
    String name = Key.fileName(id);
    Optional<Path> file =
        Optional.ofNullable(request.key())
            .or(
                () ->
                    Stream.of(
                            layout.results().resolve(name),
                            verdicts.file().resolveSibling(name),
                            folder.resolve(name))
                        .filter(Files::exists)
                        .findFirst());
    if (file.isEmpty()) {
      return elsewhere(
          "the key "
              + name
              + " is neither in "
              + layout.onConsole(layout.results())
              + " nor beside the verdicts. Name it in solvi.key; if it is lost, the same code, baseline and seed make it again");
    }
    Key key = Key.read(file.get(), id);
    if (!key.module().equals(layout.name())) {
      return elsewhere("review " + id + " was made in the module " + key.module());
    }
    List<Judgement> judgements = verdicts.unblind(key);
    var score = new Score(judgements);
    score.table().forEach(row -> add(Outcome.Level.INFO, row));
    TextFiles.replace(
        Files.createDirectories(layout.results()).resolve("review.json"),
        (JsonWriter.compact(score.toJson(id)) + "\n").getBytes(UTF_8));
    List<ReviewedCases> files = ReviewedCases.of(id, judgements, folder);
    for (ReviewedCases cases : files) {
      if (cases.isEdited()) {
        add(Outcome.Level.INFO, score.summary());
        String why =
            layout.onConsole(cases.file())
                + " has been edited, so no case was written; move it, or name another folder in solvi.output";
        return new Outcome(Outcome.Verdict.BROKEN, Text.printable(why), lines);
      }
    }
    write(files, score);
    return new Outcome(Outcome.Verdict.PASSED, score.summary(), lines);
  }

  private void write(List<ReviewedCases> files, Score score) throws IOException {
    var paths = new StringJoiner(",");
    for (ReviewedCases cases : files) {
      cases.write();
      paths.add(layout.onConsole(cases.file()));
    }
    add(Outcome.Level.INFO, "Wrote the verdicts as cases to " + paths);
    add(Outcome.Level.INFO, "  run them: " + request.command() + " -Dsolvi.cases='" + paths + "'");
    if (score.of(Judgement.Winner.OLD) > 0) {
      add(Outcome.Level.INFO, "  those for the old answer fail until the code gives it again");
    }
    if (score.of(Judgement.Winner.NEITHER) > 0) {
      add(
          Outcome.Level.INFO,
          "  those for neither fail until you replace their " + Case.PLACEHOLDER);
    }
    add(
        Outcome.Level.WARN,
        "The cases hold production inputs; look at them before you commit them.");
  }

  /** Another module of the build may have the key. */
  private static Outcome elsewhere(String why) {
    return new Outcome(Outcome.Verdict.UNMATCHED, Text.printable(why), List.of());
  }

  private void add(Outcome.Level level, String text) {
    lines.add(new Outcome.Line(level, Text.printable(text)));
  }
}
