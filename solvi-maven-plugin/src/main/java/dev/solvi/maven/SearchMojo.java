package dev.solvi.maven;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.protocol.Search;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** The parameters for varying inputs, which test, verify and explain act on. */
public abstract class SearchMojo extends ForkingMojo {
  /** The seed of all randomness. The same seed gives the same result on every machine. */
  @Parameter(property = "solvi.seed", defaultValue = "0")
  private String seed;

  /** How many mutated inputs test and verify run for each case. */
  @Parameter(property = "solvi.fuzz", defaultValue = "0")
  private String fuzz;

  /** Whether fuzzing makes any input of an existing method null or absent, plausible or not. */
  @Parameter(property = "solvi.fuzzNulls", defaultValue = "false")
  private boolean fuzzNulls;

  /** Whether a fuzzed input on which a catalog's part throws is a finding rather than a warning. */
  @Parameter(property = "solvi.fuzzStrict", defaultValue = "false")
  private boolean fuzzStrict;

  /** How many failures are explained at most; 0 for none. By default 3, and 10 in explain. */
  @Parameter(property = "solvi.explain")
  private @Nullable String explain;

  /** How many variants an explanation tries, before it takes the best ones to their edges. */
  @Parameter(property = "solvi.variants", defaultValue = "1000")
  private String variants;

  /**
   * Seconds for each explanation; 0 for no limit. In test and verify, the explanations share it.
   */
  @Parameter(property = "solvi.timeLimit", defaultValue = "60")
  private String timeLimit;

  /**
   * The characters that are put into varied texts. By default those of the kinds that they have.
   */
  @Parameter(property = "solvi.palette")
  private @Nullable String palette;

  /** The inputs that are never varied, such as id or applicant.country. */
  @Parameter(property = "solvi.frozen")
  private @Nullable List<String> frozen;

  /** The ranges within which inputs are varied, such as age=18..99 or start=2026-01-01.. */
  @Parameter(property = "solvi.ranges")
  private @Nullable List<String> ranges;

  /**
   * The calls and rounds of loops after which a varied input counts as hanging. It may always take
   * a hundred times as many as its case.
   */
  @Parameter(property = "solvi.maxSteps", defaultValue = "1000000")
  private String maxSteps;

  /** Libraries' classes or packages to follow like the project's own, such as com.acme.rules. */
  @Parameter(property = "solvi.pathIncludes")
  private @Nullable List<String> pathIncludes;

  /** Classes or packages to leave out of paths and branch counts, such as *Logger. */
  @Parameter(property = "solvi.pathExcludes")
  private @Nullable List<String> pathExcludes;

  /** Whether explanations show the diffs of paths. */
  @Parameter(property = "solvi.showPaths", defaultValue = "true")
  private boolean showPaths;

  SearchMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  /** Returns the settings of a gate, which explains on the side. */
  final Search searchOfAGate(Settings settings) throws MojoFailureException {
    int count = settings.count("explain", requireNonNullElse(explain, "3"));
    int seconds = settings.count("timeLimit", timeLimit);
    return searchWith(
        settings,
        new Search.Fuzzing(
            settings.count("fuzz", fuzz),
            settings.flag("solvi.fuzzNulls", fuzzNulls),
            settings.flag("solvi.fuzzStrict", fuzzStrict)),
        count,
        seconds == 0 ? 0 : Math.max(1, seconds / Math.max(count, 1)));
  }

  /** Returns the settings of the explain goal. */
  final Search searchToExplain(Settings settings) throws MojoFailureException {
    return searchWith(
        settings,
        Search.NONE.fuzzing(),
        settings.count("explain", requireNonNullElse(explain, "10")),
        settings.count("timeLimit", timeLimit));
  }

  private Search searchWith(Settings settings, Search.Fuzzing fuzzing, int count, int seconds)
      throws MojoFailureException {
    return new Search(
        new Search.Variation(
            settings.integer("seed", seed),
            requireNonNullElse(settings.text("palette", palette), ""),
            settings.list("frozen", frozen),
            settings.list("ranges", ranges),
            settings.count("maxSteps", maxSteps)),
        scope(settings),
        fuzzing,
        new Search.Explaining(
            count,
            settings.count("variants", variants),
            seconds,
            settings.flag("solvi.showPaths", showPaths)));
  }

  /** The build's other modules are the project's own code too. */
  private Search.Scope scope(Settings settings) {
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
    return new Search.Scope(
        modules,
        sources,
        settings.list("pathIncludes", pathIncludes),
        settings.list("pathExcludes", pathExcludes));
  }
}
