package dev.solvi.engine.internal.diff;

import dev.solvi.Response;
import dev.solvi.Status;
import dev.solvi.Trace;
import dev.solvi.diff.Comparison;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.SubjectLoader;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerEntries;
import dev.solvi.internal.store.LedgerException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a baseline from a file of inputs. It saves the decisions of all rows, or of none. */
public final class RecordGoal {
  private record Decided(
      String place, Ledger.@Nullable Entry entry, @Nullable RowException error, boolean answered) {}

  /** Takes back a transaction once it is known that a row is at fault. */
  private static final class Abandoned extends RuntimeException {}

  private final ModuleLayout layout;
  private final Request.Recording request;
  private final CrashGuard crashGuard;
  private final LongConsumer progress;
  private final ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC);
  private final GroupCounter<String> errors = new GroupCounter<>(reason -> "other reasons");
  private final UnansweredQuestions abstentions = new UnansweredQuestions();
  private final List<String> warnings = new ArrayList<>();
  private long rows;
  private long failed;
  private long unanswered;

  private RecordGoal(
      ModuleLayout layout,
      Request.Recording request,
      CrashGuard crashGuard,
      LongConsumer progress) {
    this.layout = layout;
    this.request = request;
    this.crashGuard = crashGuard;
    this.progress = progress;
  }

  public static GoalResult run(
      ModuleLayout layout,
      ClassLoader loader,
      Request.Recording request,
      CrashGuard crashGuard,
      LongConsumer progress)
      throws IOException {
    try {
      return new RecordGoal(layout, request, crashGuard, progress)
          .run(new SubjectLoader(loader, layout));
    } catch (DiffException | LedgerException e) {
      return GoalResult.broken(Text.printable(String.valueOf(e.getMessage())));
    }
  }

  private GoalResult run(SubjectLoader subjects) throws IOException {
    String inputs = request.inputs().location();
    if (Baseline.ledgerAt(inputs, "name a JSON Lines or CSV file with one state a row") != null) {
      throw new DiffException(
          "solvi.inputs must be JSON Lines (.jsonl) or CSV (.csv) with one state a row, and not a store");
    }
    var claims =
        new SystemResolver(
            request.target(),
            subjects,
            Decider.maker(subjects, Comparison.standard(), null),
            crashGuard);
    if (claims.isEmpty() && !request.onlyModule()) {
      return DiffGoal.NO_SUBJECT;
    }
    String shown = layout.onConsole(Path.of(inputs));
    Decider decider = claims.sole(shown);
    crashGuard.enter(CrashGuard.IDLE);
    try (Baseline baseline = Baseline.of(request.inputs(), decider, false);
        var pipeline =
            new OrderedPipeline<>(
                baseline,
                request.threads(),
                crashGuard,
                (index, item) -> decide(decider, index, item))) {
      warnings.addAll(baseline.warnings());
      String store = RecordingWriter.save(layout, request, () -> nextEntry(pipeline));
      var lines = new ArrayList<>(List.of(warnings()));
      if (unanswered > 0) {
        lines.add(
            new GoalResult.Line(
                GoalResult.Level.WARN,
                Text.number(unanswered) + " of them threw or abstained on every question"));
      }
      return new GoalResult(
          GoalResult.Verdict.PASSED,
          "Recorded " + Text.count(rows, "decision") + " of " + decider.name() + " in " + store,
          lines);
    } catch (Abandoned e) {
      String why =
          rows == 0
              ? inputs + " has no rows"
              : failed > 0
                  ? Text.number(failed)
                      + " of "
                      + Text.count(rows, "row")
                      + " in "
                      + shown
                      + " cannot be decided"
                  : "every row threw or abstained, so the inputs are probably not named as "
                      + decider.name()
                      + " reads them";
      return new GoalResult(
              GoalResult.Verdict.BROKEN,
              "nothing was recorded: " + why,
              errors
                  .map(
                      (reason, bucket) ->
                          new GoalResult.Line(
                              GoalResult.Level.ERROR,
                              Text.printable(
                                  "  "
                                      + bucket.count
                                      + "  "
                                      + reason
                                      + " (first: "
                                      + bucket.examples.get(0)
                                      + ")")))
                  .stream()
                  .limit(15)
                  .toList())
          .after(warnings());
    }
  }

  private GoalResult.Line[] warnings() {
    return Stream.concat(warnings.stream(), abstentions.warnings().stream())
        .map(warning -> new GoalResult.Line(GoalResult.Level.WARN, Text.printable(warning)))
        .toArray(GoalResult.Line[]::new);
  }

  private Decided decide(Decider decider, int index, Baseline.Item item) {
    try {
      Recorded row = item.reader().get();
      Trace trace = row.response().trace();
      Response asked =
          Response.of(decider.name(), row.timed() ? trace.clock() : now, trace.input(), Map.of());
      String crashCause = crashGuard.enter(index);
      if (crashCause != null) {
        throw new RowException("deciding it " + crashCause);
      }
      Response decision = decider.decide(new Recorded(asked, true, false));
      abstentions.add(decider, decision);
      boolean answered =
          decision.answers().values().stream()
              .anyMatch(
                  answer ->
                      answer.status() != Status.ABSTAIN
                          && !answer.question().equals(MethodAnswers.THROWS));
      return new Decided(item.place(), LedgerEntries.of(decision), null, answered);
    } catch (RowException e) {
      return new Decided(item.place(), null, e, false);
    } catch (StackOverflowError | LinkageError | AssertionError | RuntimeException e) {
      return new Decided(
          item.place(),
          null,
          new RowException("deciding it threw " + e.getClass().getName(), StackTraces.describe(e)),
          false);
    }
  }

  /** After the first bad row, reads on only to count the others. */
  private Optional<Ledger.Entry> nextEntry(OrderedPipeline<Decided> pipeline) {
    for (Decided next = pipeline.next(); next != null; next = pipeline.next()) {
      progress.accept(++rows);
      unanswered += next.answered() ? 0 : 1;
      RowException error = next.error();
      if (error != null) {
        failed++;
        String example =
            next.place() + new ValueDisclosure(request.showValues()).detail(error.detail());
        errors.count(error.reason(), () -> example);
      } else if (failed == 0) {
        return Optional.ofNullable(next.entry());
      }
    }
    if (failed > 0 || unanswered == rows) {
      throw new Abandoned();
    }
    return Optional.empty();
  }
}
