package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.MethodDetails;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.vary.SampleValues;
import dev.solvi.regions.internal.input.Domain;
import dev.solvi.regions.internal.library.Jdk;
import dev.solvi.regions.internal.machine.Coverage;
import dev.solvi.regions.internal.machine.Demand;
import dev.solvi.regions.internal.machine.Halt;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Program;
import dev.solvi.regions.internal.machine.Site;
import dev.solvi.regions.internal.machine.Thrown;
import dev.solvi.regions.internal.machine.Untried;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.lang.reflect.Method;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A method or a question in one build. */
public final class Decision {
  /**
   * What the decisions of one build share.
   *
   * @param announce called before the user's code runs; says how the same work ended an earlier
   *     JVM, if it did
   */
  record Context(
      Program program,
      SubjectLoader subjects,
      Subject subject,
      SubjectSpec spec,
      boolean compared,
      Supplier<@Nullable String> announce) {}

  private final Context context;
  private final Function<Domain, Logic> logicOver;
  private final Logic logic;
  private final Domain domain;
  private final List<Precondition> preconditions;
  private final List<Query> cases;
  private final List<ZonedDateTime> caseTimes;
  private final ZonedDateTime usualTime;
  private final Coverage coverage;
  private @Nullable Variable today;

  Decision(
      Context context,
      Function<Domain, Logic> logicOver,
      Domain domain,
      List<Precondition> preconditions,
      List<Query> cases) {
    this.context = context;
    this.coverage = context.program().cover();
    this.logicOver = logicOver;
    this.logic = logicOver.apply(domain);
    this.cases = cases;
    this.domain = domain;
    this.preconditions = preconditions;
    this.caseTimes = cases.stream().map(Query::clock).filter(Objects::nonNull).toList();
    this.usualTime = caseTimes.stream().findFirst().orElse(ZonedDateTime.parse(SampleValues.TIME));
    if (logic.takesAClock()) {
      today();
    }
  }

  /** Returns this decision over a domain that has what its runs so far have asked for. */
  public Decision widened() {
    return new Decision(context, logicOver, domain.widened(), preconditions, cases);
  }

  public Logic logic() {
    return logic;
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

  /**
   * Really makes a decision that is known to answer, and returns the answer as the code's own
   * object.
   */
  public @Nullable Object returned(Assignment input) {
    ZonedDateTime now = requireNonNullElse(timeOf(input), usualTime);
    var unused = context.announce().get(); // the same call has returned before
    if (logic instanceof MethodLogic method) {
      return context
          .subject()
          .at(
              now,
              () ->
                  Optional.ofNullable(
                      method.call(input, Clock.fixed(now.toInstant(), now.getZone()))))
          .orElse(null);
    }
    Response response =
        requireNonNull(((Outcome.Answered) context.subject().ask(query(input))).response());
    return response.answer(logic.question()).as(Object.class).orElse(null);
  }

  public Domain domain() {
    return domain;
  }

  /**
   * Returns the code that the runs so far have missed for another reason than their input; nothing
   * if the decision has only its input to go by, and all of that is in the domain.
   */
  public Optional<Untried> untried() {
    return coverage.readsItsSetUp() || domain.capsAList()
        ? Optional.of(new Untried(context.program(), coverage))
        : Optional.empty();
  }

  private Variable today() {
    if (today == null) {
      List<JsonNode> dates =
          caseTimes.stream()
              .<JsonNode>map(time -> TextNode.valueOf(time.toLocalDate().toString()))
              .toList();
      today =
          domain.today(
              logic.parameters().containsKey("today") ? "LocalDate.now(clock)" : "today", dates);
    }
    return today;
  }

  /**
   * Interprets the decision, perhaps with one comparison changed from {@code <} to {@code <=} or
   * back.
   */
  public Run follow(Assignment input, @Nullable Site tilted) {
    ZonedDateTime now = requireNonNullElse(timeOf(input), usualTime);
    Clock clock = Clock.fixed(now.toInstant(), now.getZone());
    Predicate<Clock> isTheCases =
        other -> (other.equals(clock) || MethodDetails.followsTheCase(other)) && today() != null;
    var machine =
        new Machine(
            context.program(),
            coverage,
            input,
            tilted,
            running -> new Jdk(running, isTheCases, () -> Terms.of(today())));
    Result result = Result.None.UNKNOWN;
    var effects = new TreeMap<String, Result>();
    String death = context.announce().get();
    try {
      if (death != null) {
        throw new Halt("the code " + death);
      }
      result =
          context
              .subject()
              .at(
                  now,
                  () ->
                      logic.follow(
                          machine,
                          clock,
                          values ->
                              preconditions.stream()
                                  .allMatch(each -> each.holds(machine, values))));
      if (context.compared()) {
        machine
            .effects()
            .all()
            .forEach((name, value) -> effects.put(name, new ResultReader(machine).read(value)));
      }
    } catch (Halt halt) {
      machine.trail().gap(halt.why());
    } catch (Thrown thrown) {
      machine
          .trail()
          .gap("reading the result throws " + thrown.exception().getClass().getSimpleName());
    } catch (LinkageError | StackOverflowError | RuntimeException e) {
      machine.trail().gap("the code cannot be followed: " + e);
    }
    machine.givens().demands().stream()
        // Null would add a region that says nothing new, but another build may mind it.
        .map(
            demand ->
                context.compared() && demand instanceof Demand.Tolerance of
                    ? new Demand.Null(of.place())
                    : demand)
        .forEach(demand -> domain.hear(demand).ifPresent(machine.trail()::gap));
    return new Run(
        input,
        machine.trail().steps(),
        result,
        new Result.Fields("", effects),
        machine.trail().gaps(),
        machine.trail().turns());
  }

  private @Nullable ZonedDateTime timeOf(Assignment input) {
    return today == null ? null : usualTime.with((LocalDate) input.get(today));
  }

  public Query query(Assignment input) {
    return logic.query(input, timeOf(input));
  }

  /** Really makes the decision, from the state that a case would have. */
  public Actual ask(Query query) {
    String death = context.announce().get();
    try {
      Outcome reply = death == null ? context.subject().ask(query) : null;
      if (reply instanceof Outcome.Answered answered) {
        return new Actual.Answered(
            logic.rulingIn(answered).value(), logic.rulingIn(answered).status());
      }
      if (reply instanceof Outcome.Refused refused) {
        return new Actual.Refused(String.valueOf(refused.problem().getMessage()));
      }
      return reply instanceof Outcome.Threw threw
          ? new Actual.Threw(threw.exception().getClass())
          : new Actual.Failed("the code " + death);
    } catch (SubjectException e) {
      return new Actual.Failed(String.valueOf(e.getMessage()));
    } catch (StackOverflowError e) {
      return new Actual.Failed("the code overflows the stack");
    }
  }

  public boolean predicts(Result result, Assignment input, Actual actual) {
    return Results.predicts(result, input, actual, spec().mapper() == null);
  }

  /** Returns a case's input, unless it is outside the domain or meant for another decision. */
  public Optional<Assignment> read(Query query) {
    var values = new HashMap<Variable, Object>();
    if (today != null && query.clock() != null) {
      values.put(today, query.clock().toLocalDate());
    }
    return logic.read(query, values)
        ? Optional.of(Assignment.seeds().with(values))
        : Optional.empty();
  }
}
