package dev.solvi.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** A goal that varies inputs, and may have a baseline too. */
public abstract class SearchMojo extends BaselineMojo {
  /** The seed of all randomness. The same seed gives the same result on every machine. */
  @Parameter(property = "solvi.seed", defaultValue = "0")
  private String seed;

  /**
   * The characters that are put into varied texts. By default those of the kinds that they have.
   */
  @Parameter(property = "solvi.palette")
  private @Nullable String palette;

  /** The inputs that are never varied, such as id or applicant.country. */
  @Parameter(property = "solvi.frozen")
  private @Nullable List<String> frozen;

  /**
   * The ranges of inputs, such as age=18..99 or start=2026-01-01.., and for the solver also
   * items.size=1..5.
   */
  @Parameter(property = "solvi.ranges")
  private @Nullable List<String> ranges;

  /**
   * The calls and rounds of loops after which a varied input or a mutant counts as hanging. It may
   * always take a hundred times as many as the cases.
   */
  @Parameter(property = "solvi.maxSteps", defaultValue = "1000000")
  private String maxSteps;

  /** Libraries' classes or packages to follow like the project's own, such as com.acme.rules. */
  @Parameter(property = "solvi.pathIncludes")
  private @Nullable List<String> pathIncludes;

  /** Classes or packages to leave out of paths and branch counts, such as *Logger. */
  @Parameter(property = "solvi.pathExcludes")
  private @Nullable List<String> pathExcludes;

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

  /** Whether explanations show the diffs of paths. */
  @Parameter(property = "solvi.showPaths", defaultValue = "true")
  private boolean showPaths;

  SearchMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  final Searches searches() {
    return new Searches(
        seed,
        palette,
        frozen,
        ranges,
        maxSteps,
        pathIncludes,
        pathExcludes,
        explain,
        variants,
        timeLimit,
        showPaths);
  }
}
