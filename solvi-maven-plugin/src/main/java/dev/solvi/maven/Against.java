package dev.solvi.maven;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Finds the jars and folders of the earlier build that {@code solvi.against} names. */
final class Against {
  private static final String VERSION = "\\d[\\w.+-]*(?<!\\.[jw]ar)";

  private final MavenSession session;
  private final MavenProject project;
  private final Resolver resolver;
  private final Log log;

  Against(MavenSession session, MavenProject project, Resolver resolver, Log log) {
    this.session = session;
    this.project = project;
    this.resolver = resolver;
    this.log = log;
  }

  List<Path> places(Settings settings, @Nullable List<String> inPom) throws MojoFailureException {
    var places = new ArrayList<Path>();
    for (String entry : settings.list("against", inPom)) {
      Path path = settings.path("against", entry);
      if (Files.exists(path)) {
        places.add(path);
      } else if (entry.matches(VERSION)) {
        places.addAll(release(entry));
      } else if (entry.matches("\\S+:\\S+:" + VERSION)) {
        places.add(resolver.release(entry));
      } else {
        throw new MojoFailureException(
            "solvi.against names " + path + ", which does not exist and is no version");
      }
    }
    return places;
  }

  /**
   * Returns a version of this module and of the modules that it uses and shares its version with.
   * Without those, an edit in one of them would be in both builds, and pass for drift.
   */
  private List<Path> release(String version) throws MojoFailureException {
    var jars = new ArrayList<Path>();
    for (Artifact module : Stream.concat(Stream.of(project.getArtifact()), siblings()).toList()) {
      String type = module.getArtifactHandler().getExtension();
      String name = String.join(":", module.getGroupId(), module.getArtifactId(), type, version);
      try {
        jars.add(resolver.release(name));
      } catch (MojoFailureException e) {
        if (session.getAllProjects().size() == 1 && module.equals(project.getArtifact())) {
          throw e;
        }
        log.warn("Going on without " + name + ", as that module may be newer. " + e.getMessage());
      }
    }
    return jars;
  }

  private Stream<Artifact> siblings() {
    List<String> groups = session.getAllProjects().stream().map(MavenProject::getGroupId).toList();
    return project.getArtifacts().stream()
        .filter(used -> groups.contains(used.getGroupId()) && !used.hasClassifier())
        .filter(used -> used.getBaseVersion().equals(project.getVersion()));
  }
}
