package dev.solvi.engine.internal.diff.reads;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.internal.json.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Refuses a tally whose code got other variables or files than it would get on this machine. It
 * names only those that are here, as any other name may hold production data.
 */
public final class ReadCheck {
  private final ModuleLayout layout;
  private final BuildFiles files;
  private final List<Path> folders;

  /** Most slices ask for the same. */
  private final Set<FileRead> agreed = new HashSet<>();

  public ReadCheck(GoalContext context, Request.Diff diff) {
    this.layout = context.layout();
    this.files = new BuildFiles(context, diff);
    Path top = layout.base();
    for (Path above = top.getParent(); above != null; above = above.getParent()) {
      if (Files.exists(above.resolve("pom.xml"))) {
        top = above;
      }
    }
    this.folders =
        top.startsWith(layout.invokedIn()) && layout.invokedIn().getParent() != null
            ? List.of(layout.invokedIn(), layout.target())
            : List.of(top, layout.target());
  }

  /**
   * Checks what one tally has noted.
   *
   * @throws GoalException if this machine has something else
   */
  public void require(String tally, SliceReads reads) {
    List<String> variables = reads.variables().differing(layout);
    if (!variables.isEmpty()) {
      throw otherVariables(tally, variables, reads.variables().all());
    }
    var differing = new TreeSet<Path>();
    for (FileRead read : reads.files()) {
      Path path = layout.base().resolve(read.name()).normalize();
      if (!read.relative() && !isInTheBuild(path)) {
        path = Path.of(reads.base()).resolve(read.name()).normalize();
      }
      if ((read.relative() || isInTheBuild(path)) && !agreed.contains(read) && files.counts(path)) {
        if (files.digest(path, read.kind(), read.output()).equals(read.digest())) {
          agreed.add(read);
        } else {
          differing.add(path);
        }
      }
    }
    if (!differing.isEmpty()) {
      throw otherFiles(tally, differing);
    }
  }

  private boolean isInTheBuild(Path path) {
    return folders.stream().anyMatch(path::startsWith);
  }

  private static GoalException otherVariables(String tally, List<String> names, boolean all) {
    List<String> here = names.stream().filter(name -> System.getenv(name) != null).toList();
    String what =
        here.isEmpty()
            ? "an environment variable that this build lacks, and the code asks for it. Give the"
                + " shards and their merge the same variables"
            : ("another value, or none, of the environment variable %s, which the code asks for."
                    + " Give the shards and their merge the same; for Spark, add"
                    + " spark.solvi.variables=%s to solvi.sparkConf")
                .formatted(Names.list(here), String.join(",", here));
    return new GoalException(
        tally
            + " was made with "
            + what
            + (all
                ? ". The code goes through all variables; Surefire's excludedEnvironmentVariables"
                    + " hides those that do not matter"
                : ""));
  }

  private GoalException otherFiles(String tally, Set<Path> paths) {
    List<String> here = paths.stream().filter(Files::exists).limit(10).map(this::shown).toList();
    if (here.isEmpty()) {
      return new GoalException(
          ("%s was made with a file below %s that this build lacks, and the code asks for it. Give"
                  + " the shards and their merge the same files")
              .formatted(tally, shown(ReadRecorder.nearestFolder(paths.iterator().next()))));
    }
    return new GoalException(
        ("%s was made without %s, or with other content, and the code asks for it. Give the shards"
                + " and their merge the same; for Spark, add spark.solvi.files=%s to solvi.sparkConf")
            .formatted(tally, Names.list(here), String.join(",", here)));
  }

  private String shown(Path path) {
    String name = layout.base().relativize(path).toString().replace('\\', '/');
    return name.isEmpty() ? "." : name;
  }
}
