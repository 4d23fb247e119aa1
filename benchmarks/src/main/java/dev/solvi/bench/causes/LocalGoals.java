package dev.solvi.bench.causes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.*;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.worker.Goals;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs an example's goals in this JVM, on one folder of classes. */
record LocalGoals(MutatedClass example, ClassLoader libraries, Path classes) {
  void record(Path store) throws IOException {
    SourceSpec inputs = SourceSpec.at(example.data().toString());
    GoalResult result =
        run(new Request.Recording(subject(), inputs, store.toString(), false, List.of(), 1, true));
    if (result.verdict() != GoalResult.Verdict.PASSED) {
      throw new IllegalStateException(result.summary());
    }
  }

  /** Returns {@code diff.json}, or a missing node if the code cannot be set up. */
  JsonNode diff(Path store, Path earlier) throws IOException {
    GoalResult result =
        run(
            new Request.Diff(
                subject(),
                SourceSpec.at(store.toString()),
                DiffSelection.ALL,
                DiffLimits.STRICT,
                RefactoringSettings.NONE,
                EarlierBuildFiles.of(List.of(earlier)),
                List.of(),
                1,
                true,
                LogicSources.NONE,
                null));
    var mapper = new ObjectMapper();
    return result.verdict() == GoalResult.Verdict.BROKEN
        ? mapper.missingNode()
        : mapper.readTree(layout().results().resolve("diff.json").toFile());
  }

  private SubjectSelection subject() {
    return new SubjectSelection(example.subject(), null, null, null, List.of());
  }

  private ModuleLayout layout() {
    Path target = classes.resolveSibling("target");
    return new ModuleLayout("example", target, target, List.of(), List.of(classes), target);
  }

  private GoalResult run(Request.Goal goal) throws IOException {
    URL[] urls = {classes.toUri().toURL()};
    Files.createDirectories(layout().target());
    try (var loader = new URLClassLoader(urls, libraries)) {
      return Goals.run(GoalContext.local(layout(), loader, Commands.NEUTRAL, Duration.ZERO), goal);
    }
  }
}
