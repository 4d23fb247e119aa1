package dev.solvi.maven;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.SubjectName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.project.MavenProject;

/** Describes a Maven module to the engine, which knows nothing of Maven. */
final class Layouts {
  private Layouts() {}

  static ModuleLayout of(MavenSession session, MavenProject project) {
    Path base = project.getBasedir().toPath().toAbsolutePath().normalize();
    MavenProject built = built(project);
    Build build = built.getBuild();
    var roots = new ArrayList<>(built.getCompileSourceRoots());
    roots.addAll(built.getTestCompileSourceRoots());
    build.getResources().forEach(resource -> roots.add(resource.getDirectory()));
    build.getTestResources().forEach(resource -> roots.add(resource.getDirectory()));
    return new ModuleLayout(
        project.getArtifactId(),
        base,
        Path.of(session.getExecutionRootDirectory()).toAbsolutePath().normalize(),
        roots.stream().map(root -> base.resolve(root).normalize()).toList(),
        List.of(
            base.resolve(build.getTestOutputDirectory()), base.resolve(build.getOutputDirectory())),
        base.resolve(build.getDirectory()).normalize());
  }

  /** Whether the subject's class is one of the module's own. */
  static boolean holds(ModuleLayout layout, SubjectName subject) {
    return SubjectName.binaryNames(subject.className()).stream()
        .anyMatch(
            name ->
                layout.classes().stream()
                    .anyMatch(
                        folder -> Files.exists(folder.resolve(name.replace('.', '/') + ".class"))));
  }

  /**
   * Returns the project as the build has left it. A goal that compiles first does so on a copy, and
   * only that copy has the generated source roots and JaCoCo's {@code argLine}.
   */
  static MavenProject built(MavenProject project) {
    return requireNonNullElse(project.getExecutionProject(), project);
  }

  /** Returns the modules of this build that a module uses, which are the project's own code too. */
  static SearchSettings.Scope siblings(MavenSession session, MavenProject project) {
    var modules = new ArrayList<Path>();
    var sources = new ArrayList<Path>();
    for (Library library : Library.all(project.getArtifacts())) {
      for (MavenProject module : session.getAllProjects()) {
        if (library.key().equals(module.getGroupId() + ":" + module.getArtifactId())) {
          modules.add(library.file());
          module.getCompileSourceRoots().forEach(root -> sources.add(Path.of(root)));
        }
      }
    }
    return new SearchSettings.Scope(modules, sources, List.of(), List.of());
  }
}
