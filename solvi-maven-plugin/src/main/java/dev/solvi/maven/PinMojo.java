package dev.solvi.maven;

import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/**
 * Writes into each corpus the answers that its rows get today, and lowers its ceilings. With
 * -Dsolvi.inputs=FILE or -Dbaseline=STORE on the command line, it imports rows first.
 */
@Mojo(
    name = "pin",
    defaultPhase = LifecyclePhase.TEST,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class PinMojo extends FeedMojo {
  private static final Tally.Lack LACK =
      Tally.Lack.ofAWriter(
          "pinned",
          "no module has such a corpus",
          "Make a corpus with mvn solvi:pin -Dsolvi.corpus=src/test/resources/real.corpus.json"
              + " -Dsolvi.method=com.acme.Class#method -Dsolvi.inputs=inputs.csv");

  /** The one *.corpus.json to pin. An import makes it if it does not exist. */
  @Parameter(property = "solvi.corpus")
  private @Nullable String corpus;

  /**
   * The inputs that an import keeps, such as text or order.country. By default the corpus's own
   * list, or all.
   */
  @Parameter(property = "solvi.fields")
  private @Nullable List<String> fields;

  /** Raises the ceilings that are exceeded. */
  @Parameter(property = "solvi.force", defaultValue = "false")
  private boolean force;

  @Inject
  public PinMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new Tally(gathering("pin"), getLog(), LACK);
    if (isSkipped(settings)) {
      tally.skipped(project);
      return;
    }
    String source = source(settings);
    List<Path> corpora = corpora(settings, source != null);
    GoalResult outcome = GoalResult.nothing("there is no such *.corpus.json");
    if (!corpora.isEmpty()) {
      var pin =
          new Request.Pin(
              corpora,
              target(settings, layout),
              source == null ? null : feed(settings, source),
              settings.list("fields", fields),
              showValues(settings),
              settings.flag("solvi.force", force));
      outcome = fork(settings, layout, pin, "pin.log");
      if (outcome.verdict() == GoalResult.Verdict.PASSED
          && !search(settings).corpora().containsAll(corpora)) {
        getLog()
            .warn(
                "No build will check this corpus; move it under src/test, or name it in solvi.cases");
      }
    }
    enforce(show(outcome, layout, "pin"));
    tally.add(project, outcome);
  }

  @Override
  Set<String> onlyTyped() {
    return Set.of("inputs", "baseline");
  }

  /** What the POM sets is meant for other goals, and must not end up in a committed file. */
  private static @Nullable String source(Settings settings) throws MojoFailureException {
    String inputs = settings.text("inputs", null);
    String baseline = Stores.typedBaseline(settings);
    if (inputs != null && baseline != null) {
      throw new MojoFailureException("import from either solvi.inputs or the baseline, not both");
    }
    return inputs == null ? baseline : settings.typedLocation(inputs);
  }

  private List<Path> corpora(Settings settings, boolean imports)
      throws IOException, MojoFailureException {
    String named = settings.text("corpus", corpus);
    if (named != null) {
      Path file = settings.path("corpus", named);
      if (!CaseFiles.isCorpus(file)) {
        throw new MojoFailureException(
            "solvi.corpus must name a *.corpus.json, or no build would check it");
      }
      return search(settings).belongsHere(file) ? List.of(file) : List.of();
    }
    List<Path> found = search(settings).corpora();
    if (imports && (found.size() > 1 || (!isOnlyModule() && !settings.isTyped("cases")))) {
      throw new MojoFailureException("say which corpus to import into, with -Dsolvi.corpus=FILE");
    }
    if (settings.isTyped("filter")) {
      throw new MojoFailureException(
          "pin takes no solvi.filter; name a corpus with -Dsolvi.corpus=FILE");
    }
    return found;
  }
}
