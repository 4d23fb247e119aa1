package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.tracing.TracingClassLoader;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The build that {@code solvi.against} names, beside a second, instrumented copy of the current
 * one.
 */
final class EarlierBuild {
  private final TracingClassLoader.Pair builds;
  private final List<Path> places;
  private final SubjectLoader then;
  private final SubjectLoader now;
  private final Map<SubjectSpec, GuardedSubject> loaded = new HashMap<>();

  EarlierBuild(ClassLoader loader, ModuleLayout layout, List<Path> places) throws IOException {
    this.builds = TracingClassLoader.pair(loader, layout, places);
    this.places = places;
    this.then = new SubjectLoader(builds.earlier(), layout).takingTurns();
    this.now = new SubjectLoader(builds.current(), layout).takingTurns();
  }

  TracingClassLoader.Pair builds() {
    return builds;
  }

  /** Returns a subject of the earlier build, loading it when it is first needed. */
  synchronized GuardedSubject earlier(SubjectSpec spec) {
    return loaded.computeIfAbsent(spec, this::load);
  }

  private GuardedSubject load(SubjectSpec spec) {
    try {
      Class<?> type = then.classOf(spec.name());
      if (builds.current().has(type) && !builds.earlier().has(type)) {
        throw new GoalException(
            "solvi.against is "
                + Names.list(places.stream().map(Path::toString).toList())
                + ", which has no "
                + type.getName());
      }
      return then.load(spec);
    } catch (SubjectException e) {
      throw new GoalException(
          spec.name().reference()
              + " cannot be loaded from the build in solvi.against: "
              + e.getMessage());
    }
  }

  /** Loads a subject from the instrumented copy of the current build. */
  synchronized GuardedSubject current(SubjectSpec spec) {
    return now.load(spec);
  }
}
