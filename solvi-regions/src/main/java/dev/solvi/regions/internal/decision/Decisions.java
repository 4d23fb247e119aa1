package dev.solvi.regions.internal.decision;

import dev.solvi.DecisionSystem;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.solver.AnalysisClassLoader;
import dev.solvi.engine.internal.subject.MethodDetails;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.regions.internal.input.Domain;
import dev.solvi.regions.internal.machine.Program;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Loads the decisions of one build. */
public final class Decisions {
  /**
   * What the user has said of calls and inputs.
   *
   * @param opaque methods as {@code Class#method}
   * @param replaced as {@code Class#method=Class#other}
   * @param assumed Java expressions
   * @param compared whether the runs will be held against those of another build or a mutant
   */
  public record Settings(
      List<String> opaque,
      List<String> replaced,
      List<String> assumed,
      Domain.Settings inputs,
      boolean compared) {}

  private final AnalysisClassLoader edition;
  private final ModuleLayout layout;
  private final SubjectLoader subjects;
  private final Settings settings;
  private final Supplier<@Nullable String> announce;
  private final Program program;
  private final Set<String> usedAssumptions = new HashSet<>();

  public Decisions(
      AnalysisClassLoader edition,
      ModuleLayout layout,
      Settings settings,
      Supplier<@Nullable String> announce) {
    this.edition = edition;
    this.layout = layout;
    this.subjects = new SubjectLoader(edition, layout);
    this.settings = settings;
    this.announce = announce;
    this.program =
        new Program(
            edition, new ShortcutReader(subjects).read(settings.opaque(), settings.replaced()));
  }

  /**
   * Returns a method's overloads, or a catalog's questions.
   *
   * @param cases from which the domain takes its nulls, its scales and its usual values
   * @throws SubjectException if the subject cannot be set up
   */
  public List<Decision> of(SubjectSpec spec, List<Query> cases, Path scratch) throws IOException {
    var decisions = new ArrayList<Decision>();
    for (String name : namesIn(spec)) {
      var domain = new Domain(settings.inputs());
      Function<Domain, Logic> logicOver = over -> logic(spec, name, List.of(), over, cases);
      Logic logic = logicOver.apply(domain);
      var preconditions = new ArrayList<Precondition>();
      for (String expression : settings.assumed()) {
        if (isAbout(expression, logic, spec)) {
          preconditions.add(
              Precondition.compile(expression, logic, edition, layout.classes(), scratch));
          usedAssumptions.add(expression);
          domain.assume(expression);
        }
      }
      decisions.add(new Decision(context(spec, logic), logicOver, domain, preconditions, cases));
    }
    return decisions;
  }

  /** A condition is for the decisions that have its inputs. */
  private boolean isAbout(String expression, Logic logic, SubjectSpec spec) {
    SubjectSchema sketch = subjects.sketchOf(spec);
    List<String> own = Precondition.mentioned(expression, logic.parameters().keySet());
    return !own.isEmpty()
        && (logic instanceof MethodLogic
            || own.containsAll(
                Precondition.mentioned(
                    expression,
                    Stream.concat(
                            sketch.inputs().keySet().stream(),
                            sketch.externalFacts().keySet().stream())
                        .toList())));
  }

  /** Returns the preconditions that no decision so far has the inputs for. */
  public List<String> unusedAssumptions() {
    return settings.assumed().stream().filter(each -> !usedAssumptions.contains(each)).toList();
  }

  /**
   * Returns the same decision in this build, over the other's variables; nothing if this build
   * lacks it.
   */
  public Optional<Decision> counterpart(Decision other, List<Query> cases) {
    SubjectSpec spec = other.spec();
    List<String> names = namesIn(spec);
    String wanted =
        other.logic() instanceof MethodLogic method
            ? names.get(overloadLike(spec, method.anatomy().method()))
            : other.logic().question();
    List<String> parameters =
        other.logic() instanceof MethodLogic method
            ? List.copyOf(method.slots().keySet())
            : List.of();
    if (!names.contains(wanted)) {
      return Optional.empty();
    }
    Function<Domain, Logic> logicOver = over -> logic(spec, wanted, parameters, over, cases);
    return Optional.of(
        new Decision(
            context(spec, logicOver.apply(other.domain())),
            logicOver,
            other.domain(),
            List.of(),
            cases));
  }

  /** This build may have overloads that the other has lost. */
  private int overloadLike(SubjectSpec spec, Method other) {
    Function<Method, String> parameters = method -> Arrays.toString(method.getParameterTypes());
    return Math.max(
        0,
        subjects.anatomyOf(spec).stream()
            .map(each -> parameters.apply(each.method()))
            .toList()
            .indexOf(parameters.apply(other)));
  }

  private List<String> namesIn(SubjectSpec spec) {
    return subjects
        .load(spec)
        .system()
        .map(system -> system.outline().questions())
        .orElseGet(
            () ->
                subjects.anatomyOf(spec).stream()
                    .map(each -> each.spec().name().reference())
                    .toList());
  }

  private Logic logic(
      SubjectSpec spec, String name, List<String> known, Domain domain, List<Query> cases) {
    Optional<DecisionSystem> system = subjects.load(spec).system();
    if (system.isPresent()) {
      return new QuestionLogic(system.get(), name, domain, cases);
    }
    MethodDetails anatomy = subjects.anatomyOf(spec).get(namesIn(spec).indexOf(name));
    List<String> own = anatomy.arguments().stream().map(MethodDetails.Argument::name).toList();
    // Parameters that only changed places keep their names.
    return new MethodLogic(
        anatomy,
        known.size() == own.size() && !known.containsAll(own) ? known : own,
        domain,
        cases);
  }

  private Decision.Context context(SubjectSpec spec, Logic logic) {
    SubjectSpec own = logic instanceof MethodLogic method ? method.anatomy().spec() : spec;
    return new Decision.Context(
        program, subjects, subjects.load(own), own, settings.compared(), announce);
  }
}
