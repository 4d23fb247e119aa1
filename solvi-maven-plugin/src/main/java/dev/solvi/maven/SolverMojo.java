package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** A goal in which the solver studies the module's decisions. */
public abstract class SolverMojo extends SpaceMojo {
  static final String NO_SUBJECT =
      "no module has the subject that was named, or else cases or a catalog";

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

  SolverMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  abstract SolverRequest.Work work(Settings settings, ModuleLayout layout)
      throws MojoFailureException;

  /** Has the solver do the goal's work, unless this module has no part in it. */
  final GoalResult solve(Settings settings, ModuleLayout layout)
      throws IOException, MojoFailureException {
    Reports.deleteOld(project, layout, execution.getGoal());
    if (isAParent()) {
      return GoalResult.nothing("it has no code");
    }
    SubjectName subject = subject(settings);
    if (subject != null && isForAnotherModule(settings, layout)) {
      String why = subject.className() + " was not found";
      if (!settings.isTyped(subject.kind().key())) {
        return GoalResult.nothing(why);
      }
      // Like a filter, a name on the command line must match somewhere, however few modules are
      // built.
      if (session.getProjects().size() > 1) {
        return new GoalResult(GoalResult.Verdict.UNMATCHED, why, List.of());
      }
    }
    var target =
        new SubjectSelection(
            subject,
            settings.text("instance", instance),
            settings.text("mapper", mapper),
            null,
            search(settings).files());
    var request =
        new SolverRequest(
            target,
            Layouts.siblings(session, project).modules(),
            Stream.ofNullable(settings.text("question", question)).toList(),
            space(settings),
            work(settings, layout));
    return fork(settings, layout, request, execution.getGoal() + ".log");
  }
}
