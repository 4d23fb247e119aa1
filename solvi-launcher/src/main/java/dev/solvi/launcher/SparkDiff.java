package dev.solvi.launcher;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.InventoryRequest;
import dev.solvi.engine.internal.protocol.InventoryRequest.Inventory;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Packs a diff into a bundle, and either has Spark run it and merges the tallies, or leaves it. */
final class SparkDiff {
  private static final Set<String> ON_SPARKS_CLASS_PATH =
      Set.of("dev.solvi:solvi-core", "dev.solvi:solvi-engine", "dev.solvi:solvi-launcher");

  private final SparkOptions spark;
  private final FrontEnd frontEnd;
  private final PreparedFork fork;
  private final Request.Diff diff;
  private final ModuleLayout layout;

  /** The fork's request is the diff. */
  SparkDiff(SparkOptions spark, PreparedFork fork) {
    this.spark = spark;
    this.frontEnd = spark.frontEnd();
    this.fork = fork;
    this.diff = (Request.Diff) fork.request().goal();
    this.layout = fork.request().layout();
  }

  GoalResult run(String master) throws IOException {
    spark.requireFit(diff);
    var additions = SparkAdditions.of(spark.settings(), layout, fork.jvm().setup());
    SparkDriver driver =
        master.equals(SparkOptions.SUBMIT) ? null : SparkDriver.forMaster(master, spark);
    try (var scratch = new SparkScratch(layout.target())) {
      Path listed = scratch.folder().resolve("inventory");
      GoalResult listing =
          serve(
              new InventoryRequest(
                  diff, additions.and(SparkJobDraft.settingsOf(fork.jvm())), listed));
      if (!Files.exists(listed)) {
        return listing;
      }
      Inventory inventory = additions.addedTo(Wire.read(listed, Inventory.class));
      SparkJobDraft draft = SparkJobDraft.of(fork, inventory, readBack(inventory));
      filesSent(inventory, layout).forEach(frontEnd::info);
      Path bundle = scratch.folder().resolve(layout.name() + "-spark.jar");
      SparkBundle.write(
          bundle,
          draft.job(),
          new SparkBundle.Extras(
              solvi(), inventory.files(), frontEnd.module().siblings().sources()));
      if (driver == null) {
        return leave(bundle, draft);
      }
      Path tallies = scratch.folder().resolve("tallies");
      GoalResult result = driver.run(bundle, draft.credentials(), tallies, scratch);
      return result.verdict() == GoalResult.Verdict.PASSED ? merge(tallies) : result;
    }
  }

  private List<Path> solvi() {
    return Stream.concat(
            Stream.of(spark.solviSpark()),
            frontEnd.artifacts().bundled().stream()
                .filter(library -> ON_SPARKS_CLASS_PATH.contains(library.key()))
                .map(Library::file))
        .toList();
  }

  private GoalResult merge(Path folder) throws IOException {
    try (Stream<Path> tallies = Files.list(folder)) {
      return serve(new SplitDiff(diff, new SplitDiff.Merge(tallies.sorted().toList())));
    }
  }

  private GoalResult serve(Request.Goal goal) throws IOException {
    return fork.run(goal, layout.results().resolve(Goal.DIFF.id() + ".log"), frontEnd::info);
  }

  private GoalResult leave(Path written, SparkJobDraft draft) throws IOException {
    ScratchFolder.delete(bundleFolder()); // with the tallies of an earlier bundle
    Path folder = Files.createDirectories(bundleFolder());
    String bundle = layout.onConsole(Files.move(written, folder.resolve(written.getFileName())));
    var lines = new ArrayList<String>();
    lines.add("Run the diff on a cluster. OUTPUT is a new folder on any Hadoop file system:");
    lines.add("  spark-submit " + quoted(bundle) + " OUTPUT");
    if (!UrlPasswords.in(draft.credentials().baseline()).isEmpty()) {
      lines.add(
          "The bundle lacks the database's password. Put it in ~/.pgpass, or the file that PGPASSFILE names, where Spark's driver runs.");
    }
    var withheld = new TreeSet<>(draft.job().withheld().properties());
    withheld.addAll(draft.job().withheld().variables());
    if (!withheld.isEmpty()) {
      lines.add(
          "It lacks these credentials, which must be in the environment of Spark's driver: "
              + String.join(", ", withheld));
    }
    lines.add("Then fetch the result, and judge it in this same checkout:");
    draft.job().readBack().forEach(command -> lines.add("  " + command));
    return new GoalResult(
        GoalResult.Verdict.PASSED,
        "Wrote " + bundle + ". No decision was re-run, and nothing has been judged",
        lines.stream().map(line -> new GoalResult.Line(GoalResult.Level.INFO, line)).toList());
  }

  /** Returns the console's lines about the files beside the class path. */
  static List<String> filesSent(Inventory inventory, ModuleLayout layout) {
    var lines = new ArrayList<String>();
    if (!inventory.files().isEmpty()) {
      lines.add("These files go to the cluster with the class path:");
      inventory.files().forEach(file -> lines.add("  " + layout.onConsole(file)));
    }
    var folders = new TreeMap<>(inventory.folders());
    folders.values().removeIf(String::isEmpty);
    if (!folders.isEmpty()) {
      lines.add("Other files in " + String.join(", ", folders.keySet()) + " stay here");
    }
    return lines;
  }

  private List<String> readBack(Inventory inventory) {
    String tallies = layout.onConsole(bundleFolder().resolve("tallies"));
    var merge =
        new MergeCommand(
            spark.options(),
            frontEnd.syntax(),
            fork.request().properties(),
            SettingSecrets.of(fork, inventory));
    return List.of("hadoop fs -get OUTPUT " + quoted(tallies), merge.of(tallies));
  }

  private Path bundleFolder() {
    return layout.target().resolve("solvi-spark");
  }

  private static String quoted(String path) {
    return path.contains(" ") ? '"' + path + '"' : path;
  }
}
