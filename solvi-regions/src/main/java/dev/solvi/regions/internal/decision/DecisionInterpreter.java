package dev.solvi.regions.internal.decision;

import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.run.DecisionClock;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.time.ChanceHooks;
import dev.solvi.regions.internal.input.SymbolicInput;
import dev.solvi.regions.internal.input.SymbolicInputDomain;
import dev.solvi.regions.internal.library.JdkModels;
import dev.solvi.regions.internal.machine.Abstraction;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.DomainHint;
import dev.solvi.regions.internal.machine.InstructionCoverage;
import dev.solvi.regions.internal.machine.InterpretedBranchSite;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.PathRecorder;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.machine.SharedFieldUses;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Terms;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the symbolic runs of one decision, each on a machine of its own. */
final class DecisionInterpreter {
  private final SymbolicDecision.Context context;
  private final DecisionLogic logic;
  private final SymbolicInputDomain domain;
  private final List<Precondition> preconditions;
  private final List<Query> cases;
  private final SymbolicTime time;
  private final InstructionCoverage coverage;
  private final Map<List<?>, SymbolicInput> answers = new HashMap<>();

  DecisionInterpreter(
      SymbolicDecision.Context context,
      DecisionLogic logic,
      SymbolicInputDomain domain,
      List<Precondition> preconditions,
      List<Query> cases,
      SymbolicTime time,
      InstructionCoverage coverage) {
    this.context = context;
    this.logic = logic;
    this.domain = domain;
    this.preconditions = preconditions;
    this.cases = cases;
    this.time = time;
    this.coverage = coverage;
  }

  SymbolicRun follow(
      Assignment input,
      @Nullable InterpretedBranchSite mutatedSite,
      List<SymbolicCall> known,
      Function<SymbolicMachine, Abstraction> abstraction) {
    ZonedDateTime now = time.at(input);
    Clock clock = Clock.fixed(now.toInstant(), now.getZone());
    Predicate<Clock> isCaseClock =
        other -> (other.equals(clock) || other instanceof DecisionClock) && time.today() != null;
    var machine =
        new SymbolicMachine(
            context.program(),
            coverage,
            input,
            mutatedSite,
            running ->
                new JdkModels(running, isCaseClock, () -> Terms.of(time.today()), time::now));
    machine.abstractBy(abstraction.apply(machine));
    Predicate<Function<String, ConcolicValue>> admitted =
        values -> preconditions.stream().allMatch(each -> each.holds(machine, values));
    SymbolicCollaborators collaborators = collaboratorsFor(machine, known);
    Supplier<SymbolicResult> decision = () -> logic.follow(machine, clock, admitted);
    SymbolicResult result = SymbolicResult.None.UNKNOWN;
    var effects = new TreeMap<String, SymbolicResult.Change>();
    String crash = context.guard().get();
    try {
      if (crash != null) {
        throw new InterpreterAbort("the code " + crash);
      }
      Supplier<SymbolicResult> whole =
          collaborators == null ? decision : () -> collaborators.during(decision);
      result = context.subject().at(now, () -> ChanceHooks.withRepeatedIds(0, whole));
      if (context.compared()) {
        var reader = new SymbolicResultReader(machine);
        effects.putAll(reader.changes(machine.effects().unseen()));
        effects.putAll(orderOfUses(machine, reader));
        if (collaborators != null) {
          effects.putAll(collaborators.orderOfWrites());
        }
        if (!(logic instanceof MethodLogic)) {
          effects.putAll(reader.changes(machine.effects().toTheInput()));
        }
      }
    } catch (InterpreterAbort aborted) {
      if (collaborators != null && collaborators.hasRefused()) {
        result = SymbolicResult.None.REFUSED;
      } else if (!machine.abstraction().hasEnded()) {
        machine.gap(aborted.why());
      }
    } catch (ProgramException thrown) {
      machine.gap("reading the result throws " + thrown.exception().getClass().getSimpleName());
    } catch (LinkageError | StackOverflowError | RuntimeException e) {
      machine.gap(
          e instanceof SubjectException stopped && stopped.reason() == Outcome.Failed.Reason.LIVE
              ? stopped.getMessage()
              : "the code cannot be followed: " + e);
    }
    machine.unwatched().noteOtherThreads();
    machine.inputs().hints().stream()
        // Null adds no interesting region, but another build may throw on it.
        .map(
            hint ->
                context.compared() && hint instanceof DomainHint.NullSafe of
                    ? new DomainHint.Null(of.place())
                    : hint)
        .forEach(domain::extendFor);
    PathRecorder path = machine.recorder();

    List<SymbolicCall> calls = collaborators == null ? List.of() : collaborators.calls();
    return new SymbolicRun(
        input,
        path.steps(),
        result,
        effects,
        calls,
        path.gaps(),
        path.branches(),
        path.seesSetOrder());
  }

  /** Builds that agree in this also agree where two objects of the input are one. */
  private static Map<String, SymbolicResult.Change> orderOfUses(
      SymbolicMachine machine, SymbolicResultReader reader) {
    var orders = new TreeMap<String, SymbolicResult.Change>();
    machine
        .effects()
        .shared()
        .acrossObjects()
        .forEach(
            (field, uses) -> {
              var steps = new ArrayList<SymbolicResult>();
              for (SharedFieldUses.Use use : uses) {
                String verb = use.written() == null ? "reads " : "writes ";
                steps.add(new SymbolicResult.Unread(verb + use.place(), verb + use.name()));
                if (use.written() != null && Sort.of(field.getType()) != Sort.OTHER) {
                  steps.add(reader.written(use.written(), null));
                }
              }
              String name = field.getDeclaringClass().getSimpleName() + "." + field.getName();
              orders.put(
                  "@uses " + name,
                  new SymbolicResult.Change(
                      "for objects that may be one, the uses of " + name,
                      null,
                      new SymbolicResult.Items(steps)));
            });
    return orders;
  }

  private @Nullable SymbolicCollaborators collaboratorsFor(
      SymbolicMachine machine, List<SymbolicCall> known) {
    if (!(logic instanceof MethodLogic method && method.hasCollaborators())) {
      return null;
    }
    var setup =
        new SymbolicCollaborators.Setup(
            method.details().calls(),
            context.subjects().hierarchy(),
            method.factory(),
            cases,
            context.compared(),
            answers);
    return new SymbolicCollaborators(machine, setup, known);
  }
}
