package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Solve;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.Target;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** The parameters and the work that regions and compare share. */
public abstract class SolverMojo extends ForkingMojo {
  /**
   * Files or folders to search for cases, which tell the subjects and their usual values; by
   * default src/test and src/main.
   */
  @Parameter(property = "solvi.cases")
  private @Nullable List<String> cases;

  /**
   * A static method that supplies the configured subject's receiver. By default as in its case
   * files.
   */
  @Parameter(property = "solvi.instance")
  private @Nullable String instance;

  /**
   * A static method that returns the Jackson mapper for the configured subject. By default as in
   * its case files.
   */
  @Parameter(property = "solvi.mapper")
  private @Nullable String mapper;

  /** Takes only this question of a catalog. */
  @Parameter(property = "solvi.question")
  private @Nullable String question;

  /** The ranges of inputs, such as age=18..99, start=2026-01-01.. or items.size=1..5 */
  @Parameter(property = "solvi.ranges")
  private @Nullable List<String> ranges;

  /** Java conditions that the inputs meet, with ; between them, such as income > debt. */
  @Parameter(property = "solvi.assume")
  private @Nullable String assume;

  /**
   * Lets any input that is no primitive be null. Otherwise one may only if the code or a case says
   * so.
   */
  @Parameter(property = "solvi.allowNull", defaultValue = "false")
  private boolean allowNull;

  /** Lets a double or a float in the input be NaN. */
  @Parameter(property = "solvi.allowNaN", defaultValue = "false")
  private boolean allowNaN;

  /** The most items in a list of the input. */
  @Parameter(property = "solvi.maxItems", defaultValue = Spaces.MAX_ITEMS)
  private String maxItems;

  /** Methods that the solver calls but does not look into, such as com.acme.Risk#score. */
  @Parameter(property = "solvi.opaque")
  private @Nullable List<String> opaque;

  /**
   * Methods in whose place the solver reads a simpler, static one, such as
   * com.acme.Risk#score=com.acme.Rough#score.
   */
  @Parameter(property = "solvi.replace")
  private @Nullable List<String> replace;

  /** The most regions that the solver finds in one decision. */
  @Parameter(property = "solvi.maxRegions", defaultValue = Spaces.MAX_REGIONS)
  private String maxRegions;

  /** Skips solvi. */
  @Parameter(property = "solvi.skip", defaultValue = "false")
  private boolean skip;

  SolverMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  abstract Solve.Work work(Settings settings, Layout layout) throws MojoFailureException;

  @Override
  final void run(Settings settings, Layout layout) throws IOException, MojoFailureException {
    String goal = execution.getGoal();
    var tally =
        new Tally(
            new Gathering(session, execution, goal),
            getLog(),
            "See mvn solvi:help -Ddetail -Dgoal=" + goal);
    if (settings.flag("solvi.skip", skip)) {
      getLog().info("solvi is skipped.");
      tally.skipped(project);
      return;
    }
    Reports.deleteOld(project, layout, goal);
    SubjectName subject = subject(settings);
    boolean elsewhere =
        session.getProjects().size() > 1
            && (subject == null
                ? project.getPackaging().equals("pom")
                : !Layouts.holds(layout, subject));
    Outcome outcome =
        elsewhere
            ? new Outcome(
                Outcome.Verdict.UNMATCHED, "the subject is in no module of this build", List.of())
            : fork(settings, layout, request(settings, layout, subject), goal + ".log");
    tally.add(project, outcome);
    switch (outcome.verdict()) {
      case PASSED -> getLog().info(outcome.summary());
      case NOTHING, UNMATCHED -> getLog().info("No decision in " + layout.name());
      case FAILED, BROKEN -> throw new MojoFailureException(outcome.summary());
    }
  }

  private Solve request(Settings settings, Layout layout, @Nullable SubjectName subject)
      throws IOException, MojoFailureException {
    var target =
        new Target(
            subject,
            settings.text("instance", instance),
            settings.text("mapper", mapper),
            null,
            new CaseSearch(session, project, settings, cases, getLog()).files());
    var spaces = new Spaces(assume, allowNull, allowNaN, maxItems, opaque, replace, maxRegions);
    return new Solve(
        target,
        Layouts.siblings(session, project),
        Stream.ofNullable(settings.text("question", question)).toList(),
        spaces.read(settings, settings.list("ranges", ranges)),
        work(settings, layout));
  }
}
