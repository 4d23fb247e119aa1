package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.Response;
import dev.solvi.Step;
import dev.solvi.engine.internal.files.FileGlob;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.BaselineLocation;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.CallNotes;
import dev.solvi.internal.diff.RecorderNotes;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerEntries;
import java.io.IOException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a baseline from a file of inputs. It saves the decisions of all rows, or of none. */
public final class RecordGoal {
  /** One row, with its decision or else its error. */
  private record Decided(
      Baseline.Item item,
      Ledger.@Nullable Entry entry,
      @Nullable RowException error,
      UnansweredQuestions.@Nullable InOneDecision questions,
      boolean answered) {}

  /** Thrown to roll the recording back when a row failed or none was answered. */
  private static final class Abandoned extends RuntimeException {}

  private final GoalContext context;
  private final Request.Recording request;
  private final CrashGuard crashGuard;

  private final ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC);
  private final GroupCounter<String> errors = GroupCounter.ofTexts("other reasons");
  private final UnansweredQuestions abstentions = new UnansweredQuestions();
  private final ConsoleLines console = new ConsoleLines();
  private Iterator<Decided> batch = Collections.emptyIterator();
  private long rows;
  private long failed;
  private long unanswered;

  public RecordGoal(GoalContext context, Request.Recording request) {
    this.context = context;
    this.request = request;
    this.crashGuard = context.crashGuards().forDecisions();
  }

  public GoalResult run() throws IOException {
    String inputs = request.inputs().location();
    var location =
        new BaselineLocation(
            request.inputs(),
            "name a JSON Lines or CSV file with one state a row",
            new ValueDisclosure(request.showValues())::allowsColumn);
    if (location.kind().isStore()) {
      throw new GoalException(
          "solvi.inputs must be JSON Lines (.jsonl) or CSV (.csv) with one state a row, and not a store");
    }
    var systems =
        new SystemResolver(context, request.target(), context.newSubjects(), subject -> {});

    if (systems.isEmpty() && !request.onlyModule()) {
      return DiffGoal.NO_SUBJECT;
    }
    String shown = FileGlob.onConsole(inputs, context.layout());
    DiffSubject subject = systems.sole(shown);
    var ungiven = new UngivenInputs(subject);
    crashGuard.enter(CrashGuard.IDLE);
    try (Baseline baseline = location.openFiles(subject.name(), subject.schema(), false);
        var pipeline =
            new BaselinePipeline<>(
                baseline,
                request.threads(),
                crashGuard,
                items -> items.stream().map(item -> decide(subject, item, ungiven)).toList())) {
      baseline.requireColumns(input -> true);
      String store;
      try {
        store =
            RecordGoalWriter.save(context, request, () -> nextEntry(pipeline, baseline, ungiven));
      } finally {
        console.add(GoalResult.Level.INFO, baseline.reading().notes());
        console.add(GoalResult.Level.WARN, baseline.reading().warnings());
      }
      console.add(GoalResult.Level.WARN, abstentions.warnings());
      if (unanswered > 0) {
        console.add(
            GoalResult.Level.WARN,
            Text.number(unanswered) + " of them threw or abstained on every question");
      }
      String summary =
          "Recorded " + Text.count(rows, "decision") + " of " + subject.name() + " in " + store;
      return new GoalResult(GoalResult.Verdict.PASSED, summary, console.lines());
    } catch (Abandoned e) {
      return refusal(subject, shown);
    }
  }

  private GoalResult refusal(DiffSubject subject, String inputs) {
    String why =
        "every row threw or abstained, so the inputs are probably not named as "
            + subject.name()
            + " reads them";
    if (rows == 0) {
      why = request.inputs().location() + " has no rows";
    } else if (failed > 0) {
      why =
          Text.number(failed)
              + " of "
              + Text.count(rows, "row")
              + " in "
              + inputs
              + " cannot be decided";
    }
    console.add(GoalResult.Level.WARN, abstentions.warnings());
    DiffConsole.addObstacles(console, GoalResult.Level.ERROR, errors.map(DiffResult.Obstacle::of));
    return new GoalResult(
        GoalResult.Verdict.BROKEN, "nothing was recorded: " + why, console.lines());
  }

  private Decided decide(DiffSubject subject, Baseline.Item item, UngivenInputs ungiven) {
    try {
      Query row = item.reader().get().query();
      ZonedDateTime time = requireNonNullElse(row.clock(), now);
      Query query =
          Query.repeating(
              row.notedIn(Response.of(subject.name(), time, PlainJson.map(row.state()), Map.of())),
              true);
      ungiven.notice(item, query);
      Outcome outcome = subject.decide(query, crashGuard, item.index(), "deciding it");
      for (Step step : outcome.steps()) {
        if (step.outcome() == Step.Outcome.UNAVAILABLE) {
          throw new RowException(
              "the external fact " + step.name() + " is needed; give it as an input of that name",
              step.error().orElse(""));
        }
      }
      return new Decided(
          item,
          LedgerEntries.of(withVersion(decision(subject, time, query, outcome))),
          null,
          UnansweredQuestions.InOneDecision.of(subject.schema(), query, outcome),
          outcome.isAnswered()
              && !outcome.answers().values().stream().allMatch(AnswerValue::isAbstention));
    } catch (RowException e) {
      return new Decided(item, null, e, null, false);
    } catch (StackOverflowError | RuntimeException e) {
      return new Decided(item, null, DiffSubject.threw("writing it", e), null, false);
    }
  }

  private Response withVersion(Response decision) {
    String version = request.version();
    return version == null ? decision : decision.noted(RecorderNotes.VERSION, version);
  }

  /** A trace tells by its steps what was read. A method's decision notes what it did not get. */
  private static Response decision(
      DiffSubject subject, ZonedDateTime time, Query query, Outcome outcome) {
    Response decision = AnswerMaps.toResponse(subject.name(), time, query, outcome);
    return outcome.response() != null
        ? decision
        : CallNotes.inABuild(
            decision,
            subject.absentInputs().in(query).stream()
                .map(input -> input.path().toString())
                .toList());
  }

  private @Nullable Decided next(BaselinePipeline<List<Decided>> pipeline) {
    for (List<Decided> more; !batch.hasNext() && (more = pipeline.next()) != null; ) {
      batch = more.iterator();
    }
    return batch.hasNext() ? batch.next() : null;
  }

  /** After the first bad row, reads on only to count the others. */
  private Optional<Ledger.Entry> nextEntry(
      BaselinePipeline<List<Decided>> pipeline, Baseline inputs, UngivenInputs ungiven) {
    for (Decided next = next(pipeline); next != null; next = next(pipeline)) {
      context.progress().accept(++rows);
      unanswered += next.answered() ? 0 : 1;
      Optional.ofNullable(next.questions()).ifPresent(abstentions::add);
      RowException error = next.error();
      if (error != null) {
        failed++;
        errors.count(
            error.reason(),
            next.item().where(),
            0,
            new ValueDisclosure(request.showValues()).detail(error.detail()));
      } else if (failed == 0) {
        return Optional.ofNullable(next.entry());
      }
    }
    if (rows == 0 && !inputs.reading().whyEmpty().isEmpty()) {
      throw new GoalException(inputs.name() + " has no rows" + inputs.reading().whyEmpty());
    }
    if (failed > 0 || unanswered == rows) {
      throw new Abandoned();
    }
    ungiven.requireNone();
    return Optional.empty();
  }
}
