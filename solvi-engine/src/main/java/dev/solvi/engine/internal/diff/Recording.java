package dev.solvi.engine.internal.diff;

import dev.solvi.Response;
import dev.solvi.Status;
import dev.solvi.Trace;
import dev.solvi.diff.Comparison;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.Disclosure;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.rows.RowException;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.engine.internal.subject.Thrown;
import dev.solvi.internal.bind.Results;
import dev.solvi.internal.store.Entries;
import dev.solvi.internal.store.Ledger;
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
public final class Recording {
  private record Decided(
      String place, Ledger.@Nullable Entry entry, @Nullable RowException error, boolean answered) {}

  /** Takes back a transaction once it is known that a row is at fault. */
  private static final class Abandoned extends RuntimeException {}

  private final Layout layout;
  private final Request.Recording request;
  private final Attendant attendant;
  private final LongConsumer progress;
  private final ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC);
  private final Buckets<String> errors = new Buckets<>(reason -> "other reasons");
  private final Abstentions abstentions = new Abstentions();
  private final List<String> warnings = new ArrayList<>();
  private long rows;
  private long failed;
  private long unanswered;

  private Recording(
      Layout layout, Request.Recording request, Attendant attendant, LongConsumer progress) {
    this.layout = layout;
    this.request = request;
    this.attendant = attendant;
    this.progress = progress;
  }

  public static Outcome run(
      Layout layout,
      ClassLoader loader,
      Request.Recording request,
      Attendant attendant,
      LongConsumer progress)
      throws IOException {
    try {
      return new Recording(layout, request, attendant, progress).run(new Subjects(loader, layout));
    } catch (DiffException | LedgerException e) {
      return Outcome.broken(Text.printable(String.valueOf(e.getMessage())));
    }
  }

  private Outcome run(Subjects subjects) throws IOException {
    String inputs = request.inputs().location();
    if (Baseline.ledgerAt(inputs, "name a JSON Lines or CSV file with one state a row") != null) {
      throw new DiffException(
          "solvi.inputs must be JSON Lines (.jsonl) or CSV (.csv) with one state a row, and not a store");
    }
    var claims =
        new Claims(
            request.target(),
            subjects,
            Decider.maker(subjects, Comparison.standard(), null),
            attendant);
    if (claims.isEmpty() && !request.onlyModule()) {
      return DiffRun.NO_SUBJECT;
    }
    String shown = layout.onConsole(Path.of(inputs));
    Decider decider = claims.sole(shown);
    attendant.enter(Death.IDLE);
    try (Baseline baseline = Baseline.of(request.inputs(), decider, false);
        var pipeline =
            new Pipeline<>(
                baseline,
                request.threads(),
                attendant,
                (index, item) -> decide(decider, index, item))) {
      warnings.addAll(baseline.warnings());
      String store = Saving.save(layout, request, () -> nextEntry(pipeline));
      var lines = new ArrayList<>(List.of(warnings()));
      if (unanswered > 0) {
        lines.add(
            new Outcome.Line(
                Outcome.Level.WARN,
                Text.number(unanswered) + " of them threw or abstained on every question"));
      }
      return new Outcome(
          Outcome.Verdict.PASSED,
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
      return new Outcome(
              Outcome.Verdict.BROKEN,
              "nothing was recorded: " + why,
              errors
                  .map(
                      (reason, bucket) ->
                          new Outcome.Line(
                              Outcome.Level.ERROR,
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

  private Outcome.Line[] warnings() {
    return Stream.concat(warnings.stream(), abstentions.warnings().stream())
        .map(warning -> new Outcome.Line(Outcome.Level.WARN, Text.printable(warning)))
        .toArray(Outcome.Line[]::new);
  }

  private Decided decide(Decider decider, int index, Baseline.Item item) {
    try {
      Recorded row = item.reader().get();
      Trace trace = row.response().trace();
      Response asked =
          Response.of(decider.name(), row.timed() ? trace.clock() : now, trace.input(), Map.of());
      String obituary = attendant.enter(index);
      if (obituary != null) {
        throw new RowException("deciding it " + obituary);
      }
      Response decision = decider.decide(new Recorded(asked, true, false));
      abstentions.add(decider, decision);
      boolean answered =
          decision.answers().values().stream()
              .anyMatch(
                  answer ->
                      answer.status() != Status.ABSTAIN
                          && !answer.question().equals(Results.THROWS));
      return new Decided(item.place(), Entries.of(decision), null, answered);
    } catch (RowException e) {
      return new Decided(item.place(), null, e, false);
    } catch (StackOverflowError | LinkageError | AssertionError | RuntimeException e) {
      return new Decided(
          item.place(),
          null,
          new RowException("deciding it threw " + e.getClass().getName(), Thrown.describe(e)),
          false);
    }
  }

  /** After the first bad row, reads on only to count the others. */
  private Optional<Ledger.Entry> nextEntry(Pipeline<Decided> pipeline) {
    for (Decided next = pipeline.next(); next != null; next = pipeline.next()) {
      progress.accept(++rows);
      unanswered += next.answered() ? 0 : 1;
      RowException error = next.error();
      if (error != null) {
        failed++;
        String example = next.place() + new Disclosure(request.showValues()).detail(error.detail());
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
