package dev.solvi.maven;

import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;

/** The drivers, readers and solver that a fork gets only when its goal needs them. */
final class OptionalLibraries {
  private OptionalLibraries() {}

  /** Returns {@code group:artifact:version} of each. */
  static List<String> neededBy(Request.Goal goal) throws IOException {
    Properties versions = versions();
    var libraries = new ArrayList<String>();
    for (String location : goal.locations()) {
      String library = versions.getProperty(SourceSpec.formatOf(location).name());
      if (library != null) {
        libraries.add(library);
      }
    }
    if (goal.caseFiles().stream().anyMatch(CaseFiles::isCsv)) {
      libraries.add(versions.getProperty(SourceSpec.Format.CSV.name()));
    }
    if (goal.needsTheSolver()) {
      Collections.addAll(libraries, versions.getProperty("SOLVER").split(" ", -1));
    }
    return libraries;
  }

  /** Returns what libraries.properties has. */
  static Properties versions() throws IOException {
    var versions = new Properties();
    try (InputStream in = OptionalLibraries.class.getResourceAsStream("libraries.properties")) {
      versions.load(in);
    }
    return versions;
  }
}
