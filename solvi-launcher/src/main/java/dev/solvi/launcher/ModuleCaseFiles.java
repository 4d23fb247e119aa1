package dev.solvi.launcher;

import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the case files and corpora that belong to one module. */
final class ModuleCaseFiles {
  private static final List<String> DEFAULT_FOLDERS = List.of("src/test", "src/main");
  private static final int SHOWN_NEAR_MISSES = 3;

  private final Launch launch;
  private final List<String> named;
  private final boolean onCommandLine;

  ModuleCaseFiles(Launch launch) {
    this.launch = launch;
    this.named = launch.options().get(Options.CASES);
    this.onCommandLine = launch.options().isOnCommandLine(Options.CASES);
  }

  List<Path> files() throws IOException {
    return own(CaseFiles.find(existingPlaces()));
  }

  /** Returns the case files, and warns of those that only look like one. */
  List<Path> filesToRun() throws IOException {
    List<Path> files = files();
    if (!files.isEmpty() && named.isEmpty()) {
      for (String file : nearMisses()) {
        launch.warn(
            file
                + " is not run; a case file is named cases.json or *.cases.json, or the same with .csv or .xlsx");
      }
    }
    return files;
  }

  List<Path> corpora() throws IOException {
    return own(CaseFiles.corpora(existingPlaces()));
  }

  /**
   * Returns the labelled sets. Configuring the case files does not hide those in the usual folders.
   */
  List<Path> labelledSets() throws IOException {
    var places = new ArrayList<>(existingPlaces());
    if (!arePicked()) {
      DEFAULT_FOLDERS.stream()
          .map(launch.layout().base()::resolve)
          .filter(Files::exists)
          .forEach(places::add);
    }
    return own(CaseFiles.labelledSets(places));
  }

  /** Whether the command line says which files to take. */
  boolean arePicked() {
    return onCommandLine && !named.isEmpty();
  }

  /** Says where nothing was found, and names the files that may have been meant. */
  GoalResult noneFound() throws IOException {
    List<String> nearMisses = nearMisses();
    return GoalResult.nothing(
        "no cases.json, *.cases.json or *.cases.csv in "
            + String.join(", ", named.isEmpty() ? DEFAULT_FOLDERS : named)
            + (onCommandLine && launch.reactor().buildsSeveral() ? " belongs to it" : "")
            + (nearMisses.isEmpty()
                ? ""
                : "; rename " + String.join(", ", nearMisses) + " if it holds cases"));
  }

  private List<String> nearMisses() throws IOException {
    return CaseFiles.nearMisses(places()).stream()
        .limit(SHOWN_NEAR_MISSES)
        .map(launch.layout()::onConsole)
        .toList();
  }

  /** Every module sees the command line, and only one may run each file that it names. */
  private List<Path> own(List<Path> files) {
    return onCommandLine ? files.stream().filter(launch.reactor()::owns).toList() : files;
  }

  private List<Path> places() {
    return named.isEmpty()
        ? DEFAULT_FOLDERS.stream().map(launch.layout().base()::resolve).toList()
        : named.stream().map(entry -> launch.options().resolve(Options.CASES, entry)).toList();
  }

  private List<Path> existingPlaces() {
    named.forEach(this::requireToExist);
    return places().stream().filter(Files::exists).toList();
  }

  /** A path that a parent configures need not exist in each of its modules, only in one. */
  private void requireToExist(String entry) {
    Path base = launch.layout().base();
    Path path = launch.options().resolve(Options.CASES, entry);
    Path relative = path.startsWith(base) ? base.relativize(path) : Path.of(entry);
    if (!Files.exists(path) && (onCommandLine || !launch.reactor().existsInAnyModule(relative))) {
      throw new LaunchException(Options.CASES + " names " + path + ", which does not exist");
    }
  }
}
