package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.eclipse.aether.RepositorySystem;

/**
 * Fetches every library that a solvi goal would fetch when it first needs it. After that all goals
 * work offline.
 */
@Mojo(name = "prefetch", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class PrefetchMojo extends SolviMojo {
  private static final Pattern COORDINATES = Pattern.compile("[\\w.-]+:[\\w.-]+:[\\w.-]+");

  private final RepositorySystem repositories;

  @Inject
  public PrefetchMojo(RepositorySystem repositories) {
    this.repositories = repositories;
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    if (isSkipped(settings)) {
      return;
    }
    var resolver = new Resolver(repositories, session, project);
    var fetched = new ArrayList<String>();
    List<Library> libraries = Library.all(project.getArtifacts());
    ForkClassPath.join(
        Library.all(execution.getMojoDescriptor().getPluginDescriptor().getArtifacts()),
        libraries,
        extras(libraries),
        (coordinates, purpose) -> {
          Path jar = resolver.jar(coordinates, purpose);
          fetched.add(coordinates);
          return jar;
        },
        getLog()::warn);
    fetched.forEach(coordinates -> getLog().info("  " + coordinates));
    getLog()
        .info(
            "The local repository has all that solvi needs for "
                + project.getArtifactId()
                + "; its goals now work with -o");
  }

  /** Returns every library in libraries.properties, and those that run the project's tests. */
  private List<String> extras(List<Library> libraries) throws IOException {
    var extras = new ArrayList<String>();
    try {
      OptionalLibraries.versions().values().stream()
          .flatMap(value -> COORDINATES.matcher(value.toString()).results())
          .map(MatchResult::group)
          .sorted()
          .forEach(extras::add);
      if (JUnitLibraries.isAmong(libraries)) {
        extras.addAll(JUnitLibraries.neededBeside(libraries));
      }
    } catch (MojoFailureException tooOld) {
      getLog().warn("No test can be explained: " + tooOld.getMessage());
    }
    return extras;
  }
}
