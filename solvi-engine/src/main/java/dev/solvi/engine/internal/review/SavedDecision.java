package dev.solvi.engine.internal.review;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.compare.ReviewItem;
import dev.solvi.engine.internal.files.ReviewedCaseMarks;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.GeneratedFileChecksum;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonLayout;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Sha256;
import java.io.IOException;
import java.nio.file.Path;

/** Writes one decision of a baseline as a case that expects all that it gave then. */
public final class SavedDecision {

  private static final int ID_LENGTH = 12;

  private SavedDecision() {}

  /** Writes the case file into a folder, unless an edited one is there. */
  public static GoalResult write(
      GoalContext context, ReviewItem decision, Path folder, String command) throws IOException {
    ObjectNode theCase = Json.object().put("name", ReviewedCaseMarks.caseName(decision.place()));
    theCase.setAll(ReviewedCaseJson.question(decision.query()));
    theCase.setAll(ReviewedCaseJson.asRecorded(decision));
    String id = Sha256.of(JsonWriter.canonical(theCase)).substring(0, ID_LENGTH);
    ObjectNode head = Json.object().put("version", 1);
    head.put("note", "A decision as it was recorded (" + GeneratedFileChecksum.BLANK + ")");
    head.setAll(ReviewedCaseJson.subject(decision));
    var cases =
        new ReviewedCases(
            folder.resolve(ReviewedCaseMarks.fileName(id) + ".cases.json"),
            GeneratedFileChecksum.onto(
                JsonLayout.tree(head.set("cases", Json.array().add(theCase)))));
    String path = context.layout().onConsole(cases.file());
    if (cases.isEdited()) {
      return GoalResult.broken(
          Text.printable(
              path + " has been edited; move it, or name another folder in solvi.output"));
    }
    cases.write();
    var console =
        new ConsoleLines()
            .info("  run it: " + command + " " + context.commands().set("cases='" + path + "'"));
    if (decision.points().stream().anyMatch(ReviewItem.Point::differs)) {
      console.info("  it fails until the code gives the recorded answers again");
    }
    console.warn(
        "The case holds production data, which no report shows; look at it before you commit it.");
    return new GoalResult(
        GoalResult.Verdict.PASSED,
        Text.printable("Saved " + decision.place() + " as a case in " + path),
        console.lines());
  }
}
