package dev.solvi.engine.internal.protocol;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.files.ReviewedCaseMarks;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One goal's work in one module.
 *
 * @param properties the system properties to set. They may be secret, so are on no command line
 * @param timeoutSeconds for one decision; 0 for no limit
 * @param parent the process that the fork must not outlive
 * @param allowLive whether recorded and generated inputs may reach live systems
 */
public record Request(
    ModuleLayout layout,
    Goal goal,
    Commands commands,
    List<Property> properties,
    int timeoutSeconds,
    long parent,
    boolean allowLive) {

  /** Returns a request whose recorded and generated inputs are kept from live systems. */
  public Request(
      ModuleLayout layout,
      Goal goal,
      Commands commands,
      List<Property> properties,
      int timeoutSeconds,
      long parent) {
    this(layout, goal, commands, properties, timeoutSeconds, parent, false);
  }

  /** Returns it with another goal and other system properties. */
  public Request with(Goal goal, List<Property> properties) {
    return new Request(layout, goal, commands, properties, timeoutSeconds, parent, allowLive);
  }

  /** Returns it for a fork that this JVM starts. */
  public Request fromThisProcess() {
    long pid = ProcessHandle.current().pid();
    return new Request(layout, goal, commands, properties, timeoutSeconds, pid, allowLive);
  }

  /** The value of {@code solvi.store} that means the subject's own store. */
  public static final String OWN_STORE = "true";

  /** A system property. */
  public record Property(String name, String value) {}

  /** What to do. */
  public sealed interface Goal
      permits Test,
          Pin,
          Mutate,
          ExplainCases,
          AcceptCases,
          Diff,
          SplitDiff,
          ExplainDecisions,
          ExplainTests,
          Recording,
          Init,
          HonestyRequest,
          InventoryRequest,
          ServiceRequest,
          ReviewRequest,
          StoreRequest,
          SolverRequest {
    /** Returns the stores and files of decisions that the goal opens. */
    default List<String> locations() {
      return List.of();
    }

    /** Whether production data passes through the user's code, and must stay out of every log. */
    default boolean isConfidential() {
      return false;
    }

    /** Whether it makes so many decisions that the JVM's throughput matters. */
    default boolean isABatch() {
      return !locations().isEmpty();
    }

    /** Whether the fork needs solvi-regions and Z3. */
    default boolean needsTheSolver() {
      return false;
    }

    /** Whether the launcher may start a new JVM for this goal after a crash. */
    default boolean survivesCrashes() {
      return !(this instanceof AcceptCases || this instanceof Recording || this instanceof Init);
    }
  }

  /**
   * Runs case files and corpora.
   *
   * @param subject for the files that name none
   * @param store where to save the decisions
   * @param showValues whether, with {@code true}, the cases of a blind review are reported like any
   */
  public record Test(
      List<Path> files,
      @Nullable String filter,
      @Nullable SubjectName subject,
      @Nullable String store,
      SearchSettings search,
      List<Path> corpora,
      List<String> showValues)
      implements Goal {
    /** Some 15,000 cases, from which on the optimising compiler repays its own time. */
    private static final long BATCH_BYTES = 5_000_000;

    public Test(
        List<Path> files,
        @Nullable String filter,
        @Nullable SubjectName subject,
        @Nullable String store,
        SearchSettings search,
        List<Path> corpora) {
      this(files, filter, subject, store, search, corpora, List.of());
    }

    public boolean showsReviewedCases() {
      return showValues.contains("true");
    }

    @Override
    public boolean isConfidential() {
      return !showsReviewedCases() && files.stream().anyMatch(ReviewedCaseMarks::isOnFile);
    }

    public boolean isEmpty() {
      return files.isEmpty() && corpora.isEmpty();
    }

    /**
     * Returns a file by the index that a {@link ForkTask} has: the corpora follow the case files.
     */
    public Path file(int index) {
      return index < files.size() ? files.get(index) : corpora.get(index - files.size());
    }

    @Override
    public boolean isABatch() {
      return search.fuzzing().perCase() > 0
          || !corpora.isEmpty()
          || files.stream().mapToLong(Test::bytesAsJson).sum() > BATCH_BYTES;
    }

    /** A table takes about an eighth of the bytes for the same cases. */
    private static long bytesAsJson(Path file) {
      return file.toFile().length() * (file.toString().endsWith(".json") ? 1 : 8);
    }

    @Override
    public List<String> locations() {
      return store == null || store.equals(OWN_STORE) ? List.of() : List.of(store);
    }
  }

  /**
   * Writes the answers and ceilings of corpora.
   *
   * @param target names the subject for corpora that name none, and for a new corpus
   * @param source the rows to import into the only corpus, which need not exist yet
   * @param fields the inputs to keep of those rows
   * @param force whether ceilings may rise
   */
  public record Pin(
      List<Path> corpora,
      SubjectSelection target,
      @Nullable SourceSpec source,
      List<String> fields,
      List<String> showValues,
      boolean force)
      implements Goal {
    public @Nullable SubjectName subject() {
      return target.subject();
    }

    @Override
    public List<String> locations() {
      return source == null ? List.of() : List.of(source.location());
    }

    @Override
    public boolean isConfidential() {
      return source != null && !showValues.contains("true");
    }
  }

  /**
   * Finds the changes to the code that no case and no corpus notices.
   *
   * @param minScore the percentage to kill; 0 to report only
   * @param targets globs on the classes and methods to mutate; all if empty
   * @param excludes globs on those to spare
   * @param maxMutants 0 for no limit
   */
  public record Mutate(
      Test test,
      double minScore,
      List<String> targets,
      List<String> excludes,
      int maxMutants,
      @Nullable SolverRequest solve)
      implements Goal {

    @Override
    public boolean needsTheSolver() {
      return solve != null;
    }

    @Override
    public boolean isConfidential() {
      return test.isConfidential();
    }
  }

  /** Explains the cases that the filter picks, or without one, those that fail. */
  public record ExplainCases(Test test) implements Goal {
    @Override
    public boolean isConfidential() {
      return test.isConfidential();
    }
  }

  /** Makes the failing cases expect what the code gives, and then runs them again. */
  public record AcceptCases(Test test) implements Goal {
    @Override
    public boolean isConfidential() {
      return test.isConfidential();
    }
  }

  /**
   * Re-runs a baseline.
   *
   * @param against the earlier build, which may be empty
   * @param threads 0 for one per core
   * @param onlyModule whether no other module of the build could claim a decision
   * @param accept if not null, changes are written to the accept file
   */
  public record Diff(
      SubjectSelection target,
      SourceSpec baseline,
      DiffSelection selection,
      DiffLimits limits,
      RefactoringSettings refactorings,
      EarlierBuildFiles against,
      List<String> showValues,
      int threads,
      boolean onlyModule,
      LogicSources logic,
      @Nullable AcceptSettings accept,
      ImpactSettings impact)
      implements Goal {
    /** Asks for no further figures. */
    public Diff(
        SubjectSelection target,
        SourceSpec baseline,
        DiffSelection selection,
        DiffLimits limits,
        RefactoringSettings refactorings,
        EarlierBuildFiles against,
        List<String> showValues,
        int threads,
        boolean onlyModule,
        LogicSources logic,
        @Nullable AcceptSettings accept) {
      this(
          target,
          baseline,
          selection,
          limits,
          refactorings,
          against,
          showValues,
          threads,
          onlyModule,
          logic,
          accept,
          ImpactSettings.NONE);
    }

    public Diff withBaselineAt(String location) {
      return with(baseline.withLocation(location), logic);
    }

    public Diff withLogic(LogicSources other) {
      return with(baseline, other);
    }

    private Diff with(SourceSpec baseline, LogicSources logic) {
      return new Diff(
          target,
          baseline,
          selection,
          limits,
          refactorings,
          against,
          showValues,
          threads,
          onlyModule,
          logic,
          accept,
          impact);
    }

    @Override
    public List<String> locations() {
      return List.of(baseline.location());
    }

    @Override
    public boolean isConfidential() {
      return !showValues.contains("true");
    }
  }

  /**
   * Explains a baseline's changed decisions.
   *
   * @param decision the number or the id of the one to explain
   */
  public record ExplainDecisions(Diff diff, @Nullable String decision, SearchSettings search)
      implements Goal {
    @Override
    public List<String> locations() {
      return diff.locations();
    }

    @Override
    public boolean isConfidential() {
      return diff.isConfidential();
    }
  }

  /** Explains JUnit tests. */
  public record ExplainTests(TestSelection tests, SearchSettings search) implements Goal {}

  /**
   * Decides a file of inputs and saves the decisions.
   *
   * @param version the note that says which code decided, if that is known
   */
  public record Recording(
      SubjectSelection target,
      SourceSpec inputs,
      String store,
      boolean append,
      List<String> showValues,
      int threads,
      boolean onlyModule,
      @Nullable String version)
      implements Goal {
    public Recording(
        SubjectSelection target,
        SourceSpec inputs,
        String store,
        boolean append,
        List<String> showValues,
        int threads,
        boolean onlyModule) {
      this(target, inputs, store, append, showValues, threads, onlyModule, null);
    }

    public Recording noting(String version) {
      return new Recording(target, inputs, store, append, showValues, threads, onlyModule, version);
    }

    @Override
    public List<String> locations() {
      return List.of(inputs.location(), store);
    }

    @Override
    public boolean isConfidential() {
      return !showValues.contains("true");
    }
  }

  /** Writes a first case file under a resource folder. */
  public record Init(SubjectName subject, Path resources) implements Goal {}
}
