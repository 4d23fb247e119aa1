package dev.solvi.launcher;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.page.ReportPage;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** Deletes an earlier build's reports, so that they cannot pass for this build's. */
final class StaleReportCleaner {
  private StaleReportCleaner() {}

  /** Deletes the files of the given goals, and nobody else's. */
  static void delete(BuildModule module, Goal... goals) throws IOException {
    ModuleLayout layout = module.layout();
    Set<Goal> cleaned = module.history().cleaned;
    var page = new ReportPage(layout);
    for (Goal goal : goals) {
      delete(layout.results(), goal.id() + "{.json,.jsonl,.csv,.md,.log,-tests.log}");
      page.drop(goal.id());
      if (cleaned.isEmpty()) {
        page.newBuild();
      }
      // What an earlier execution in this same build has reported is not old.
      if (cleaned.add(goal)) {
        delete(layout.xmlReports(), ModuleLayout.xmlPrefix(goal.id()) + "*.xml");
      }
    }
  }

  private static void delete(Path folder, String glob) throws IOException {
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> old = Files.newDirectoryStream(folder, glob)) {
        for (Path file : old) {
          Files.delete(file);
        }
      }
    }
  }
}
