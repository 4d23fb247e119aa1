package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** A goal that reads a module's case files, to run them or to learn its subjects. */
public abstract class CasesMojo extends SubjectMojo {
  /**
   * Case files and corpora, or folders to search for cases.json, *.cases.json, the same with .csv,
   * and *.corpus.json. By default src/test and src/main. On the command line, separate them by
   * commas; they are relative to where Maven was started.
   */
  @Parameter(property = "solvi.cases")
  private @Nullable List<String> cases;

  CasesMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  final CaseSearch search(Settings settings) {
    return new CaseSearch(session, project, settings, cases, getLog());
  }

  /** Returns the request for the module's case files, of which there may be none. */
  final Request.Test cases(
      Settings settings,
      ModuleLayout layout,
      @Nullable String filter,
      @Nullable String store,
      SearchSettings variation)
      throws IOException, MojoFailureException {
    CaseSearch search = search(settings);
    return new Request.Test(
        search.filesToRun(layout),
        settings.text("filter", filter),
        subject(settings),
        Again.test(session, project, execution),
        store,
        variation,
        search.corpora());
  }

  /** Runs the cases, or with {@code correct}, first makes them expect what the code gives. */
  final GoalResult runCases(
      Settings settings, ModuleLayout layout, Request.Test test, boolean correct)
      throws IOException, MojoFailureException {
    Stores.requireApart(test.store(), Stores.typedBaseline(settings));
    return test.isEmpty()
        ? search(settings).none(layout)
        : fork(settings, layout, correct ? new Request.AcceptCases(test) : test, "test.log");
  }

  /** Tries the mutants and shows the result. */
  final GoalResult runMutants(Settings settings, ModuleLayout layout, Request.Mutate request)
      throws IOException, MojoFailureException {
    return show(
        request.test().isEmpty()
            ? search(settings).none(layout)
            : fork(settings, layout, request, "mutate.log"),
        layout,
        "mutate");
  }
}
