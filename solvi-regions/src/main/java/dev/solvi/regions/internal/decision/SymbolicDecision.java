package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;

import dev.solvi.Response;
import dev.solvi.engine.internal.calls.GivenAnswers;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.time.ChanceHooks;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import dev.solvi.regions.internal.input.SymbolicInputDomain;
import dev.solvi.regions.internal.machine.Abstraction;
import dev.solvi.regions.internal.machine.InstructionCoverage;
import dev.solvi.regions.internal.machine.InterpretedBranchSite;
import dev.solvi.regions.internal.machine.ProgramCode;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.machine.UninterpretedCode;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.TermNames;
import dev.solvi.regions.internal.term.Variable;
import java.lang.reflect.Method;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A method or a catalog's question in one build, which can be interpreted symbolically with {@link
 * #follow} and executed with {@link #ask}.
 */
public final class SymbolicDecision {
  /**
   * What the decisions of one build share.
   *
   * @param guard called before the user's code runs; returns how the same call crashed an earlier
   *     JVM, or null
   */
  record Context(
      ProgramCode program,
      SubjectLoader subjects,
      ProjectSubclasses subclasses,
      GuardedSubject subject,
      SubjectSpec spec,
      boolean compared,
      Supplier<@Nullable String> guard) {}

  private final Context context;
  private final Function<SymbolicInputDomain, DecisionLogic> logicOver;
  private final DecisionLogic logic;
  private final SymbolicInputDomain domain;
  private final List<Precondition> preconditions;
  private final List<Query> cases;
  private final SymbolicTime time;
  private final InstructionCoverage coverage;
  private final DecisionInterpreter interpreter;

  SymbolicDecision(
      Context context,
      Function<SymbolicInputDomain, DecisionLogic> logicOver,
      SymbolicInputDomain domain,
      List<Precondition> preconditions,
      List<Query> cases) {
    this.context = context;
    this.coverage = context.program().cover();
    this.logicOver = logicOver;
    this.logic = logicOver.apply(domain);
    this.cases = cases;
    this.domain = domain;
    this.preconditions = preconditions;
    this.time = new SymbolicTime(logic, domain, cases);
    this.interpreter =
        new DecisionInterpreter(context, logic, domain, preconditions, cases, time, coverage);
  }

  /** Returns this decision over a domain that includes the values its runs have hinted at. */
  public SymbolicDecision widened() {
    return new SymbolicDecision(context, logicOver, domain.widened(), preconditions, cases);
  }

  /** Returns this decision over longer lists, if that is worth it after so many paths. */
  public Optional<SymbolicDecision> withLongerLists(int paths) {
    return domain
        .withLongerLists(paths)
        .map(wider -> new SymbolicDecision(context, logicOver, wider, preconditions, cases));
  }

  /** Returns {@code Class#method}, or {@code catalog.question}. */
  public String name() {
    return logic.name();
  }

  public ProgramCode program() {
    return context.program();
  }

  public DecisionLogic logic() {
    return logic;
  }

  public List<Query> cases() {
    return cases;
  }

  public SubjectSpec spec() {
    return context.spec();
  }

  /** Returns the class that the subject's name starts with. */
  public Class<?> owner() {
    return context.subjects().classOf(spec().name());
  }

  /** Returns the overloads that {@code Class#method} names in this build. */
  public List<Method> methods(String reference) {
    return context.subjects().methods(reference);
  }

  /** Returns the words of the subject's name without its package, to name a file by. */
  public List<String> words() {
    String member =
        spec().name().reference().replaceAll("^[^#]*|(\\w+\\.)+", "").replace("[]", "s");
    return Stream.concat(
            Stream.of(owner().getSimpleName()), Stream.of(member.split("[^\\p{L}\\d_]+")))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  /** Executes a method that is known to answer or to throw. */
  public JavaOutcome call(MethodLogic method, Assignment input) {
    var unused = context.guard().get(); // the same call has ended before
    ZonedDateTime now = time.at(input);
    Clock clock = Clock.fixed(now.toInstant(), now.getZone());
    return context.subject().at(now, () -> method.call(input, clock));
  }

  /** Asks a question that is known to be answered, and returns the answer as a Java object. */
  public @Nullable Object returned(Assignment input) {
    var unused = context.guard().get(); // the same call has returned before
    Response response = requireNonNull(context.subject().decide(query(input)).response());
    return response.answer(logic.question()).as(Object.class).orElse(null);
  }

  /** Prints terms with the names that the code has for its intermediate values. */
  public <T> TermNames.Named<T> named(Supplier<T> printing) {
    return coverage.names().print(domain.variables(), printing);
  }

  public SymbolicInputDomain domain() {
    return domain;
  }

  /**
   * Returns the code that no run reached because of configuration or a stub; there is none if
   * neither affects this decision.
   */
  public UninterpretedCode unreached() {
    boolean affected = coverage.readsConfiguration();
    return new UninterpretedCode(
        context.program(), affected ? coverage : new InstructionCoverage());
  }

  /** Lets the runs so far count as reaching no code. */
  public void forgetCoverage() {
    context.program().forget(coverage);
  }

  /** Whether a run has asked for the time without a {@code Clock} that a caller could set. */
  public boolean readsTheSystemTime() {
    return coverage.readsTheSystemTime();
  }

  /** Interprets the decision, optionally with {@code <} and {@code <=} swapped at one site. */
  public SymbolicRun follow(Assignment input, @Nullable InterpretedBranchSite mutatedSite) {
    return interpreter.follow(input, mutatedSite, List.of(), machine -> Abstraction.NONE);
  }

  /** Interprets it with the answers that collaborators have given to a run of another version. */
  public SymbolicRun followBeside(SymbolicRun other, Assignment input) {
    return interpreter.follow(input, null, other.calls(), machine -> Abstraction.NONE);
  }

  /** Interprets it under an abstraction, with the calls that another version has made. */
  public SymbolicRun followAbstractly(
      Assignment input,
      List<SymbolicCall> known,
      Function<SymbolicMachine, Abstraction> abstraction) {
    return interpreter.follow(input, null, known, abstraction);
  }

  private List<SymbolicCall> callsFor(Assignment input) {
    return logic instanceof MethodLogic method && method.hasCollaborators()
        ? follow(input, null).calls()
        : List.of();
  }

  public Query query(Assignment input) {
    return query(input, callsFor(input), List.of());
  }

  /** Returns a query that answers the calls of its own run, and those of another version's. */
  public Query query(Assignment input, List<SymbolicCall> own, List<SymbolicCall> others) {
    Query query = logic.query(input, time.ifVaried(input));
    return own.isEmpty() && others.isEmpty()
        ? query
        : new Query(
            query.state(),
            query.questions(),
            query.clock(),
            SymbolicCall.given(own, others, input));
  }

  /** Executes the decision, as a case would. */
  public ConcreteResult ask(Query query) {
    return new RealRun(context, query, 0).result(logic);
  }

  /** Does the same with other fresh ids than every other run has. */
  public ConcreteResult askWithOtherIds(Query query) {
    return new RealRun(context, query, 1).result(logic);
  }

  /** Does the same, and shows in which order the writes to collaborators came. */
  public ConcreteResult askWithTheOrderOfWrites(Query query) {
    return new RealRun(context, query, 0).resultWithTheOrderOfWrites(logic);
  }

  /** Runs other code of the build as a decision is run, and gives a fallback if that fails. */
  <T> T guarded(long ids, Supplier<T> work, T fallback) {
    try {
      return context.guard().get() != null
          ? fallback
          : context.subject().at(time.usual(), () -> ChanceHooks.withRepeatedIds(ids, work));
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      return fallback;
    }
  }

  List<Class<?>> subclassesOf(Class<?> type) {
    return context.subclasses().of(type).named();
  }

  public boolean predicts(SymbolicResult result, Assignment input, ConcreteResult actual) {
    return SymbolicResultMatcher.predicts(result, input, actual, spec().mapper() == null);
  }

  /** Whether a query is known to meet {@code solvi.assume}. */
  public boolean meetsTheAssumptions(Query query) {
    return preconditions.isEmpty()
        || read(query).filter(input -> follow(input, null).isInDomain()).isPresent();
  }

  /** Returns a case's input, unless it is outside the domain or meant for another decision. */
  public Optional<Assignment> read(Query query) {
    var values = new HashMap<Variable, Object>();
    time.read(query, values);
    var unused = logic.read(query, values); // a map's keys may be inputs that come after it
    if (!logic.read(query, values)) {
      return Optional.empty();
    }
    // Which calls are made depends on the answers to those before them.
    for (int settled = 0; ; settled++) {
      Assignment input = Assignment.seeds().with(values);
      List<SymbolicCall> calls = callsFor(input);
      if (settled >= calls.size()) {
        return Optional.of(input);
      }
      var given = new GivenAnswers(query.given());
      if (!calls.stream().limit(settled + 1L).allMatch(call -> call.read(given, input, values))) {
        return Optional.empty();
      }
    }
  }
}
