package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.report.StreamedReportFile;
import dev.solvi.engine.internal.source.DecisionPlace;
import java.io.IOException;
import java.nio.file.Path;

/** Writes {@code diff.jsonl}: a line for each changed decision that is not accepted. */
final class DiffJsonLines implements ChangeListener {
  private final StreamedReportFile lines;

  DiffJsonLines(Path scratch) throws IOException {
    this.lines = new StreamedReportFile(scratch.resolve("diff.jsonl"));
  }

  @Override
  public void changed(DecisionPlace place, DecisionFinding.Difference change) throws IOException {
    if (!change.isAccepted()) {
      lines.text().append(change.json()).append('\n');
      lines.spill();
    }
  }

  void discard() throws IOException {
    lines.discard();
  }

  /** Moves the file into place. */
  void publish(Path target) throws IOException {
    lines.publish("", target);
  }
}
