package dev.solvi.engine.internal.files;

import static java.util.Comparator.comparingInt;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where a module keeps things. All paths are absolute.
 *
 * @param invokedIn the folder of the command line, against which the console shows paths
 * @param roots the source and resource folders
 * @param classes the folders of the module's own classes, the main ones last
 * @param boundary where its own logic ends
 */
public record ModuleLayout(
    String name,
    Path base,
    Path invokedIn,
    List<Path> roots,
    List<Path> classes,
    Path target,
    ModuleBoundary boundary) {
  /** The file in a module's folder that has the changes which it has accepted. */
  public static final String ACCEPT_FILE = "solvi-accepted.json";

  /** The file in a module's folder that has the accepted figures of its labelled sets. */
  public static final String HONESTY_FILE = "solvi-honesty.json";

  public ModuleLayout(
      String name, Path base, Path invokedIn, List<Path> roots, List<Path> classes, Path target) {
    this(name, base, invokedIn, roots, classes, target, ModuleBoundary.INFERRED);
  }

  public ModuleLayout within(ModuleBoundary other) {
    return new ModuleLayout(name, base, invokedIn, roots, classes, target, other);
  }

  /** Returns the folder of solvi's own results. */
  public Path results() {
    return target.resolve("solvi");
  }

  /** Returns the folder for a review's files, which hold production data, unlike the results. */
  public Path reviews() {
    return target.resolve("solvi-review");
  }

  /** Whether a path is in one of the folders that the manual has CI servers publish. */
  public boolean isPublished(Path path) {
    return path.startsWith(results()) || path.startsWith(xmlReports());
  }

  /** Returns the folder in which CI servers look for test reports. */
  public Path xmlReports() {
    return target.resolve("surefire-reports");
  }

  /** Returns the start of the names of a goal's XML reports, which no other file has. */
  public static String xmlPrefix(String goal) {
    return "TEST-solvi." + goal + ".";
  }

  /** Returns a path as reports have it: from the module's folder, with forward slashes. */
  public String inModule(Path path) {
    return relative(base, path);
  }

  /** Returns a path as the console shows it. */
  public String onConsole(Path path) {
    return relative(invokedIn, path);
  }

  /** Returns the folders from the nearest root down to the file, which is its package. */
  public Optional<List<String>> packageOf(Path file) {
    return roots.stream()
        .filter(file::startsWith)
        .max(comparingInt(Path::getNameCount))
        .map(
            root -> {
              var names = new ArrayList<String>();
              root.relativize(file).forEach(name -> names.add(name.toString()));
              return names.subList(0, names.size() - 1);
            });
  }

  private static String relative(Path from, Path path) {
    return (path.startsWith(from) ? from.relativize(path) : path)
        .toString()
        .replace(File.separatorChar, '/');
  }
}
