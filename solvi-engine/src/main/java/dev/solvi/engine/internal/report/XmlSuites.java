package dev.solvi.engine.internal.report;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Names the XML suites of one goal, so that no two share a name or a file. */
public final class XmlSuites {
  /** Leaves room for the prefix and a number within a file name's 255 bytes. */
  private static final int MAX_NAME = 180;

  private final ModuleLayout layout;
  private final Path scratch;
  private final String goal;
  private final Set<String> taken = new HashSet<>();

  public XmlSuites(ModuleLayout layout, Path scratch, String goal) {
    this.layout = layout;
    this.scratch = scratch;
    this.goal = goal;
  }

  /** Starts a suite that is named after a file and its package. */
  public XmlSuite open(Path file) throws IOException {
    var names = new ArrayList<>(layout.packageOf(file).orElseGet(() -> folders(file)));
    names.add(file.getFileName().toString().replaceFirst("(?i)\\.json$", ""));
    String stem = String.join(".", names).replaceAll("[^\\w.-]", "_");
    return open(stem.substring(Math.max(0, stem.length() - MAX_NAME)));
  }

  /** Starts a suite. The one before it must have been published. */
  public XmlSuite open(String stem) throws IOException {
    String name = stem;
    for (int n = 2; !taken.add(name.toLowerCase(Locale.ROOT)); n++) {
      name = stem + "-" + n;
    }
    // With the module's name, since CI servers merge tests of one name across a whole build.
    return new XmlSuite(
        "solvi." + goal + "." + layout.name() + "." + name,
        scratch,
        layout.xmlReports().resolve(ModuleLayout.xmlPrefix(goal) + name + ".xml"));
  }

  private List<String> folders(Path file) {
    Path folder = requireNonNull(file.getParent());
    if (!file.startsWith(layout.base())) {
      return List.of(String.valueOf(folder.getFileName()));
    }
    return folder.equals(layout.base())
        ? List.of()
        : List.of(layout.inModule(folder).split("/", -1));
  }
}
