package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.SubjectName;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** A goal that can be told which code decides. */
public abstract class SubjectMojo extends ForkingMojo {
  /** A catalog class, such as com.acme.Leave: the subject where a case file names none. */
  @Parameter(property = "solvi.task")
  private @Nullable String task;

  /**
   * A static method that builds a DecisionSystem, such as com.acme.Systems#leave: the subject where
   * a case file names none.
   */
  @Parameter(property = "solvi.system")
  private @Nullable String system;

  /** Any method, such as com.acme.Payments#authorize: the subject where a case file names none. */
  @Parameter(property = "solvi.method")
  private @Nullable String method;

  SubjectMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  /**
   * Returns the configured subject. One on the command line replaces the POM's, of whatever kind.
   */
  final @Nullable SubjectName subject(Settings settings) throws MojoFailureException {
    var typed = new ArrayList<SubjectName>();
    var configured = new ArrayList<SubjectName>();
    for (SubjectName.Kind kind : SubjectName.Kind.values()) {
      String inPom =
          switch (kind.key()) {
            case "task" -> task;
            case "system" -> system;
            default -> method;
          };
      String reference = settings.text(kind.key(), inPom);
      if (reference != null) {
        (settings.isTyped(kind.key()) ? typed : configured).add(new SubjectName(kind, reference));
      }
    }
    List<SubjectName> subjects = typed.isEmpty() ? configured : typed;
    if (subjects.size() > 1) {
      throw new MojoFailureException("set only one of solvi.task, solvi.system and solvi.method");
    }
    return subjects.isEmpty() ? null : subjects.get(0);
  }

  /** In a reactor, a configured subject belongs to the module that has its class. */
  final boolean isForAnotherModule(Settings settings, ModuleLayout layout)
      throws MojoFailureException {
    SubjectName subject = subject(settings);
    return subject != null && !isOnlyModule() && !Layouts.holds(layout, subject);
  }

  final boolean isOnlyModule() {
    return session.getAllProjects().stream()
        .allMatch(module -> module.equals(project) || module.getPackaging().equals("pom"));
  }

  /** Whether this module only lists or configures the others of the build. */
  final boolean isAParent() {
    return project.getPackaging().equals("pom") && session.getProjects().size() > 1;
  }
}
