package dev.solvi.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;

/**
 * Compiles the project, and fetches every library that a solvi goal would fetch when it first needs
 * it. After that all goals work offline.
 */
@Mojo(name = "prefetch", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class PrefetchMojo extends AbstractMojo {
  private static final Pattern COORDINATES = Pattern.compile("[\\w.-]+:[\\w.-]+:[\\w.-]+");

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  private MavenSession session;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  private MavenProject project;

  @Parameter(defaultValue = "${plugin}", readonly = true, required = true)
  private PluginDescriptor plugin;

  private final RepositorySystem repositories;

  @Inject
  public PrefetchMojo(RepositorySystem repositories) {
    this.repositories = repositories;
  }

  @Override
  public void execute() throws MojoExecutionException, MojoFailureException {
    var resolver = new Resolver(repositories, session, project);
    var fetched = new ArrayList<String>();
    List<Library> libraries = Library.all(project.getArtifacts());
    ForkClassPath.join(
        Library.all(plugin.getArtifacts()),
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
  private List<String> extras(List<Library> libraries) throws MojoExecutionException {
    var extras = new ArrayList<String>();
    try {
      Stores.versions().values().stream()
          .flatMap(value -> COORDINATES.matcher(value.toString()).results())
          .map(MatchResult::group)
          .sorted()
          .forEach(extras::add);
      if (JUnitLibraries.isAmong(libraries)) {
        extras.addAll(JUnitLibraries.neededBeside(libraries));
      }
    } catch (MojoFailureException tooOld) {
      getLog().warn("No test can be explained: " + tooOld.getMessage());
    } catch (IOException e) {
      throw new MojoExecutionException("solvi cannot read its list of libraries: " + e, e);
    }
    return extras;
  }
}
