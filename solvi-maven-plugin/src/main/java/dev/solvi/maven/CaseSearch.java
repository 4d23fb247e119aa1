package dev.solvi.maven;

import static java.util.Comparator.comparingInt;

import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Finds the case files and corpora that belong to one module. */
final class CaseSearch {
  private static final String PARAMETER = "cases";
  private static final List<String> DEFAULT = List.of("src/test", "src/main");

  private final MavenSession session;
  private final MavenProject project;
  private final Settings settings;
  private final List<String> named;
  private final Log log;

  CaseSearch(
      MavenSession session,
      MavenProject project,
      Settings settings,
      @Nullable List<String> inPom,
      Log log) {
    this.session = session;
    this.project = project;
    this.settings = settings;
    this.log = log;
    this.named = settings.list(PARAMETER, inPom);
  }

  List<Path> files() throws IOException, MojoFailureException {
    return own(CaseFiles.find(existingPlaces()));
  }

  /** Returns the case files, with a warning of those that only look like one. */
  List<Path> filesToRun(ModuleLayout layout) throws IOException, MojoFailureException {
    List<Path> files = files();
    if (!files.isEmpty()) {
      warnOfNearMisses(layout);
    }
    return files;
  }

  List<Path> corpora() throws IOException, MojoFailureException {
    return own(CaseFiles.corpora(existingPlaces()));
  }

  private List<Path> existingPlaces() throws MojoFailureException {
    for (String path : named) {
      requireToExist(path);
    }
    return places().stream().filter(Files::exists).toList();
  }

  /** What is typed on the command line is seen by every module. */
  private List<Path> own(List<Path> files) {
    return settings.isTyped(PARAMETER) ? files.stream().filter(this::belongsHere).toList() : files;
  }

  /** Says where nothing was found, and names the files that may have been meant. */
  GoalResult none(ModuleLayout layout) throws IOException {
    return GoalResult.nothing(whyNone(layout));
  }

  private String whyNone(ModuleLayout layout) throws IOException {
    List<String> nearMisses =
        CaseFiles.nearMisses(places()).stream().limit(3).map(layout::onConsole).toList();
    return "no cases.json, *.cases.json or *.cases.csv in "
        + String.join(", ", named.isEmpty() ? DEFAULT : named)
        + (settings.isTyped(PARAMETER) && session.getProjects().size() > 1 ? " belongs to it" : "")
        + (nearMisses.isEmpty()
            ? ""
            : "; rename " + String.join(", ", nearMisses) + " if it holds cases");
  }

  /** Names the files that are not run although they look like case files. */
  private void warnOfNearMisses(ModuleLayout layout) throws IOException {
    CaseFiles.nearMisses(named.isEmpty() ? places() : List.of()).stream()
        .limit(3)
        .forEach(
            file ->
                log.warn(
                    layout.onConsole(file)
                        + " is not run; a case file is named cases.json or *.cases.json, or the same with .csv"));
  }

  private List<Path> places() {
    return named.isEmpty()
        ? DEFAULT.stream().map(base(project)::resolve).toList()
        : named.stream().map(path -> settings.path(PARAMETER, path)).toList();
  }

  /** A path that a parent configures need not exist in each of its modules, only in one. */
  private void requireToExist(String path) throws MojoFailureException {
    Path resolved = settings.path(PARAMETER, path);
    if (Files.exists(resolved)) {
      return;
    }
    String problem = "solvi.cases names " + resolved + ", which does not exist";

    Path relative =
        resolved.startsWith(base(project))
            ? base(project).relativize(resolved)
            : Path.of(path.strip());
    boolean elsewhere =
        session.getAllProjects().stream()
            .anyMatch(module -> Files.exists(base(module).resolve(relative)));
    if (settings.isTyped(PARAMETER) || !elsewhere) {
      throw new MojoFailureException(problem);
    }
    log.debug(problem);
  }

  /** A file belongs to the innermost module with code that holds it, else to the last one built. */
  boolean belongsHere(Path file) {
    Predicate<MavenProject> hasCode = module -> !module.getPackaging().equals("pom");
    MavenProject owner =
        session.getAllProjects().stream()
            .filter(hasCode.and(module -> file.startsWith(base(module))))
            .max(comparingInt(module -> base(module).getNameCount()))
            .or(
                () ->
                    session.getProjects().stream()
                        .filter(hasCode)
                        .reduce((earlier, later) -> later))
            .orElse(project);
    return owner.equals(project);
  }

  private static Path base(MavenProject module) {
    return module.getBasedir().toPath().toAbsolutePath().normalize();
  }
}
