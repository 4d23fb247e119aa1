package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.page.ReportPage;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.maven.project.MavenProject;

/** Keeps an earlier build's reports from passing for this one's. */
final class Reports {
  private Reports() {}

  /** Deletes a goal's own files, and nobody else's. */
  static void deleteOld(MavenProject project, ModuleLayout layout, String goal) throws IOException {
    delete(layout.results(), goal + ".{json,jsonl,md,log}");
    var page = new ReportPage(layout);
    page.drop(goal);
    if (project.getContextValue(Reports.class.getName()) == null) {
      page.newBuild();
      project.setContextValue(Reports.class.getName(), true);
    }
    // What an earlier execution of this same build reported is not old.
    String hasRun = Reports.class.getName() + ":" + goal;
    if (project.getContextValue(hasRun) == null) {
      delete(layout.xmlReports(), ModuleLayout.xmlPrefix(goal) + "*.xml");
      project.setContextValue(hasRun, true);
    }
  }

  /** A run of the cases writes the explanations of their failures too. */
  static void deleteOldOfCases(MavenProject project, ModuleLayout layout) throws IOException {
    deleteOld(project, layout, "test");
    deleteOld(project, layout, "explain");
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
