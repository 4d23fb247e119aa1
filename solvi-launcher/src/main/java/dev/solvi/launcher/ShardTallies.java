package dev.solvi.launcher;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SplitDiff;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder in which CI's shards leave their tallies, and from which a last step merges them. */
record ShardTallies(Launch launch, Path folder) {
  /** Writes the tally of the shard that is set, or else merges those of all shards. */
  GoalResult writeOrMerge(Request.Diff diff) throws IOException {
    DiffSelection selection = diff.selection();
    boolean isAShard = selection.shards() > 1 || launch.options().isOnCommandLine(Options.SHARD);
    return isAShard
        ? write(diff, Slice.shard(selection.shard(), selection.shards()))
        : launch.serveQuietly(new SplitDiff(diff, new SplitDiff.Merge(ofThisModule())));
  }

  /** An older tally must not stand in for one that could not be made. */
  private GoalResult write(Request.Diff diff, Slice shard) throws IOException {
    if (launch.goal() != Goal.DIFF) {
      throw launch.failure(
          "a shard that writes its tally judges nothing, so it is no gate; run it with %s",
          Goal.DIFF);
    }
    Path file = folder.resolve(nameOf(launch.layout(), shard));
    Files.deleteIfExists(file);
    GoalResult result =
        launch.serveQuietly(new SplitDiff(diff, new SplitDiff.Tally(shard, file, null)));
    if (result.verdict() == GoalResult.Verdict.PASSED) {
      launch.warn(
          launch
              .syntax()
              .advice(
                  "Nothing has been judged. Wrote %s, which holds production data; the verdict is that of the same command without %s, once the folder has the tallies of all shards",
                  launch.layout().onConsole(file), Options.SHARD));
    }
    return result;
  }

  static String nameOf(ModuleLayout module, Slice slice) {
    return module.name() + "-" + slice.number() + "-of-" + slice.of() + ".tally";
  }

  /** CI systems put each job's files into a folder of its own. */
  private List<Path> ofThisModule() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    String name = Pattern.quote(launch.layout().name()) + "-\\d+-of-\\d+\\.tally";
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> String.valueOf(file.getFileName()).matches(name))
          .sorted()
          .toList();
    }
  }
}
