package dev.solvi.regions.internal.decision;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.solver.SolverClassLoader;
import dev.solvi.engine.internal.subject.JavaCode;
import dev.solvi.engine.internal.subject.JavaCodeMethod;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.regions.internal.budget.SolverBudget;
import dev.solvi.regions.internal.input.SymbolicInputDomain;
import dev.solvi.regions.internal.input.SymbolicInputs;
import dev.solvi.regions.internal.machine.ProgramCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads the decisions of one build. */
public final class SymbolicDecisionLoader {
  /**
   * The user's settings.
   *
   * @param limits the parsed ranges of the space, which record whether they were used
   * @param compared whether the runs will be compared with those of another build or a mutant
   */
  public record Settings(SolverRequest.Space space, SlotLimits limits, boolean compared) {}

  private final SolverClassLoader loader;
  private final ModuleLayout layout;
  private final SubjectLoader subjects;
  private final ProjectSubclasses subclasses;
  private final Settings settings;
  private final Supplier<@Nullable String> guard;
  private final ProgramCode program;
  private final Set<String> usedAssumptions = new HashSet<>();

  public SymbolicDecisionLoader(
      SolverClassLoader loader,
      ModuleLayout layout,
      ProjectSubclasses subclasses,
      Settings settings,
      Supplier<@Nullable String> guard) {
    this.loader = loader;
    this.layout = layout;
    this.subclasses = subclasses;
    this.subjects = new SubjectLoader(loader, layout);
    this.settings = settings;
    this.guard = guard;
    this.program = new ProgramCode(loader, new CallOverrideReader(subjects).read(settings.space()));
  }

  /** Makes each interpretation end with the budget. */
  public SymbolicDecisionLoader keepingTo(SolverBudget budget) {
    program.keepTo(budget);
    return this;
  }

  /** Makes the stubs of each receiver collaborators, whose answers are inputs. */
  public SymbolicDecisionLoader withoutStubs() {
    subjects.replaceStubs();
    return this;
  }

  /** Whether that has replaced any of a subject that is loaded. */
  public boolean hadStubs(SubjectSpec spec) {
    return subjects.hadStubs(spec);
  }

  /**
   * Returns a method's overloads, or a catalog's questions.
   *
   * @param cases from which the domain takes its nulls, its scales and its usual values
   * @throws SubjectException if the subject cannot be set up
   */
  public List<SymbolicDecision> of(SubjectSpec spec, List<Query> cases, Path scratch)
      throws IOException {
    var decisions = new ArrayList<SymbolicDecision>();
    for (JavaCode.Unit unit : unitsOf(spec)) {
      var domain = new SymbolicInputDomain(settings.space(), settings.limits());
      Function<SymbolicInputDomain, DecisionLogic> logicOver =
          over -> logic(unit, List.of(), over, cases);
      DecisionLogic logic = logicOver.apply(domain);
      var preconditions = new ArrayList<Precondition>();
      for (String expression : settings.space().assumed()) {
        if (isAbout(expression, logic, spec)) {
          preconditions.add(
              Precondition.compile(expression, logic, loader, layout.classes(), scratch));
          usedAssumptions.add(expression);
          domain.assume(expression);
        }
      }
      decisions.add(
          new SymbolicDecision(context(spec, unit), logicOver, domain, preconditions, cases));
    }
    return decisions;
  }

  /**
   * Refuses a subject that cannot do what it declares.
   *
   * @throws SubjectException that names the fault
   */
  public void requireSound(SubjectSpec spec) {
    subjects.load(spec).schema().requireSound();
  }

  /** A precondition applies to the decisions that have the inputs it mentions. */
  private boolean isAbout(String expression, DecisionLogic logic, SubjectSpec spec) {
    SubjectSchema schema = subjects.load(spec).schema();
    List<String> own = Precondition.mentioned(expression, logic.parameters().keySet());
    var all = new HashSet<>(schema.inputs().keySet());
    all.addAll(schema.externalFacts().keySet());
    return !own.isEmpty()
        && (logic instanceof MethodLogic
            || own.containsAll(Precondition.mentioned(expression, all)));
  }

  /** Returns the preconditions that no decision so far has the inputs for. */
  public List<String> unusedAssumptions() {
    return settings.space().assumed().stream()
        .filter(each -> !usedAssumptions.contains(each))
        .toList();
  }

  /**
   * Returns this build's version of a decision, sharing its variables.
   *
   * @throws SubjectException if there is none
   */
  public SymbolicDecision counterpart(SymbolicDecision other) {
    List<JavaCode.Unit> units = unitsOf(other.spec());
    JavaCode.Unit unit =
        other.logic() instanceof MethodLogic method
            ? overloadLike(method.details(), units)
            : units.stream()
                .filter(each -> each.name().equals(other.logic().question()))
                .findFirst()
                .orElseThrow(() -> new SubjectException("it has no such question"));
    List<String> names =
        other.logic() instanceof MethodLogic method
            ? List.copyOf(method.inputs().keySet())
            : List.of();
    Function<SymbolicInputDomain, DecisionLogic> logicOver =
        over -> logic(unit, names, over, other.cases());
    return new SymbolicDecision(
        context(other.spec(), unit), logicOver, other.domain(), List.of(), other.cases());
  }

  /** Returns the overload with another build's parameter types, or else the first. */
  private static JavaCode.Unit overloadLike(JavaCodeMethod other, List<JavaCode.Unit> units) {
    return units.stream()
        .filter(
            each -> each instanceof JavaCodeMethod own && signature(own).equals(signature(other)))
        .findFirst()
        .orElse(units.get(0));
  }

  private static String signature(JavaCodeMethod details) {
    return Arrays.toString(details.method().getParameterTypes());
  }

  private List<JavaCode.Unit> unitsOf(SubjectSpec spec) {
    String problem =
        "the solver reads only Java code, which " + spec.name().reference() + " is not";
    Optional<JavaCode> code = subjects.load(spec).capability(JavaCode.class);
    return code.orElseThrow(() -> new SubjectException(problem)).units();
  }

  private DecisionLogic logic(
      JavaCode.Unit unit, List<String> known, SymbolicInputDomain domain, List<Query> cases) {
    var inputs = new SymbolicInputs(domain, subclasses);
    if (unit instanceof JavaCode.CatalogQuestion question) {
      return new QuestionLogic(question.system(), unit.name(), inputs, cases);
    }
    var details = (JavaCodeMethod) unit;
    List<String> own = details.arguments().stream().map(JavaCodeMethod.Argument::name).toList();
    // Parameters that only changed places keep their names.
    boolean renamed = known.size() == own.size() && !known.containsAll(own);
    return new MethodLogic(details, renamed ? known : own, inputs, cases);
  }

  private SymbolicDecision.Context context(SubjectSpec spec, JavaCode.Unit unit) {
    SubjectSpec own = unit instanceof JavaCodeMethod details ? details.spec() : spec;
    return new SymbolicDecision.Context(
        program, subjects, subclasses, subjects.load(own), own, settings.compared(), guard);
  }
}
