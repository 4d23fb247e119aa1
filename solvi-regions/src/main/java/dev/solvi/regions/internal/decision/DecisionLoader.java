package dev.solvi.regions.internal.decision;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.solver.AnalysisClassLoader;
import dev.solvi.engine.internal.subject.JavaCode;
import dev.solvi.engine.internal.subject.MethodDetails;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.vary.InputLimits;
import dev.solvi.regions.internal.input.InputDomain;
import dev.solvi.regions.internal.machine.ProgramCode;
import java.io.IOException;
import java.lang.reflect.Method;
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
public final class DecisionLoader {
  /**
   * The user's settings.
   *
   * @param limits the parsed ranges of the space, which record whether they were used
   * @param compared whether the runs will be compared with those of another build or a mutant
   */
  public record Settings(SolverRequest.Space space, InputLimits limits, boolean compared) {
    InputDomain newDomain() {
      return new InputDomain(
          new InputDomain.Settings(limits, space.maxItems(), space.allowNull(), space.allowNaN()));
    }
  }

  private final AnalysisClassLoader loader;
  private final ModuleLayout layout;
  private final SubjectLoader subjects;
  private final Settings settings;
  private final Supplier<@Nullable String> guard;
  private final ProgramCode program;
  private final Set<String> usedAssumptions = new HashSet<>();

  public DecisionLoader(
      AnalysisClassLoader loader,
      ModuleLayout layout,
      Settings settings,
      Supplier<@Nullable String> guard) {
    this.loader = loader;
    this.layout = layout;
    this.subjects = new SubjectLoader(loader, layout);
    this.settings = settings;
    this.guard = guard;
    this.program = new ProgramCode(loader, new CallOverrideReader(subjects).read(settings.space()));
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
    for (String name : namesIn(spec)) {
      var domain = settings.newDomain();
      Function<InputDomain, DecisionLogic> logicOver =
          over -> logic(spec, name, List.of(), over, cases);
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
          new SymbolicDecision(context(spec, logic), logicOver, domain, preconditions, cases));
    }
    return decisions;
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

  /** Returns this build's version of a decision, sharing its variables; empty if there is none. */
  public Optional<SymbolicDecision> counterpart(SymbolicDecision other, List<Query> cases) {
    SubjectSpec spec = other.spec();
    List<String> names = namesIn(spec);
    String wanted =
        other.logic() instanceof MethodLogic method
            ? names.get(overloadLike(spec, method.details().method()))
            : other.logic().question();
    List<String> parameters =
        other.logic() instanceof MethodLogic method
            ? List.copyOf(method.inputs().keySet())
            : List.of();
    if (!names.contains(wanted)) {
      return Optional.empty();
    }
    Function<InputDomain, DecisionLogic> logicOver =
        over -> logic(spec, wanted, parameters, over, cases);
    return Optional.of(
        new SymbolicDecision(
            context(spec, logicOver.apply(other.domain())),
            logicOver,
            other.domain(),
            List.of(),
            cases));
  }

  /** Returns the index of the overload with another build's parameter types, or else 0. */
  private int overloadLike(SubjectSpec spec, Method other) {
    List<String> signatures =
        unitsOf(spec).stream()
            .map(
                each ->
                    each instanceof MethodDetails details
                        ? Arrays.toString(details.method().getParameterTypes())
                        : "")
            .toList();
    return Math.max(0, signatures.indexOf(Arrays.toString(other.getParameterTypes())));
  }

  private List<String> namesIn(SubjectSpec spec) {
    return unitsOf(spec).stream().map(JavaCode.Unit::name).toList();
  }

  private List<JavaCode.Unit> unitsOf(SubjectSpec spec) {
    return subjects
        .load(spec)
        .capability(JavaCode.class)
        .orElseThrow(
            () ->
                new SubjectException(
                    "the solver reads only Java code, which "
                        + spec.name().reference()
                        + " is not"))
        .units();
  }

  private DecisionLogic logic(
      SubjectSpec spec, String name, List<String> known, InputDomain domain, List<Query> cases) {
    JavaCode.Unit unit = unitsOf(spec).get(namesIn(spec).indexOf(name));
    if (unit instanceof JavaCode.CatalogQuestion question) {
      return new QuestionLogic(question.system(), name, domain, cases);
    }
    var details = (MethodDetails) unit;
    List<String> own = details.arguments().stream().map(MethodDetails.Argument::name).toList();
    // Parameters that only changed places keep their names.
    return new MethodLogic(
        details,
        known.size() == own.size() && !known.containsAll(own) ? known : own,
        domain,
        cases);
  }

  private SymbolicDecision.Context context(SubjectSpec spec, DecisionLogic logic) {
    SubjectSpec own = logic instanceof MethodLogic method ? method.details().spec() : spec;
    return new SymbolicDecision.Context(
        program, subjects, subjects.load(own), own, settings.compared(), guard);
  }
}
