package dev.solvi.engine.internal.diff;

import dev.solvi.diff.Comparison;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Feed;
import dev.solvi.engine.internal.protocol.Gate;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Selection;
import dev.solvi.engine.internal.report.DiffConsole;
import dev.solvi.engine.internal.report.DiffFiles;
import dev.solvi.engine.internal.report.DiffResult;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.subject.Subjects;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.store.Chain;
import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerException;
import dev.solvi.internal.store.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/** One diff: reads a baseline, has each decision examined, and judges the sum. */
public final class DiffRun {
  private interface Opener {
    Baseline open(Filters times) throws IOException;
  }

  private final Layout layout;
  private final Request.Diff request;
  private final Attendant attendant;
  private final LongConsumer progress;
  private final Acceptances acceptances;
  private final Summary summary;
  private final Chain chain = new Chain();
  private long newest = Examiner.NO_TIME;
  private boolean complete;

  private DiffRun(Layout layout, Request.Diff request, Attendant attendant, LongConsumer progress)
      throws IOException {
    this.layout = layout;
    this.request = request;
    this.attendant = attendant;
    this.progress = progress;
    this.acceptances = new Acceptances(layout, request.reason());
    this.summary = new Summary(acceptances, request.onlyModule());
  }

  /**
   * Runs the diff and writes its reports. The progress is told how many decisions have been read.
   */
  public static Outcome run(
      Layout layout,
      ClassLoader loader,
      Request.Diff request,
      Path scratch,
      Attendant attendant,
      LongConsumer progress)
      throws IOException {
    try {
      return new DiffRun(layout, request, attendant, progress).run(loader, scratch);
    } catch (DiffException | LedgerException e) {
      return Outcome.broken(Text.printable(String.valueOf(e.getMessage())));
    }
  }

  private Outcome run(ClassLoader loader, Path scratch) throws IOException {
    Filters filters = Filters.of(request.selection());
    Ledger ledger = Baseline.ledgerAt(request.baseline().location());
    var subjects = new Subjects(loader, layout);
    var comparison = Comparison.withConfidenceTolerance(request.gate().confidenceTolerance());
    if (!Collections.disjoint(request.against(), layout.classes())) {
      throw new DiffException(
          "solvi.against names the current build; name the one that made the baseline");
    }
    EarlierBuild earlier =
        request.against().isEmpty() ? null : new EarlierBuild(loader, layout, request.against());
    var claims =
        new Claims(
            request.target(), subjects, Decider.maker(subjects, comparison, earlier), attendant);
    if (claims.isEmpty() && !request.onlyModule()) {
      return new Outcome(
          Outcome.Verdict.NOTHING,
          "it has no catalog, and no case file or parameter names a subject",
          List.of());
    }
    Optional<Decider> sole =
        ledger == null
            ? Optional.of(claims.sole(shown(request.baseline().location())))
            : Optional.empty();
    attendant.enter(Death.IDLE);

    var files = new DiffFiles(layout, scratch);
    DiffResult result;
    Opener opener =
        times ->
            ledger != null
                ? Baseline.of(ledger, times)
                : Baseline.of(request.baseline(), sole.orElseThrow(), true);
    var logged = new LoggedQuestions(() -> opener.open(filters));
    var examiner =
        new Examiner(
            request, filters, system -> sole.or(() -> claims.of(system)), logged, attendant);
    try (Baseline baseline = opener.open(filters)) {
      read(baseline, examiner, files);
      long size = size(opener, filters);
      if (size == 0) {
        throw new DiffException(baseline.name() + " has no decisions");
      }
      result = result(baseline, size, examiner.warnings());
    }
    if (result.totals().selected() == 0 && !summary.unclaimed().isEmpty()) {
      return new Outcome(
              Outcome.Verdict.NOTHING,
              "no decision of the baseline is for one of its subjects",
              List.of())
          .sharing(claims.systems(), summary.unclaimed());
    }
    Selection selection = request.selection();
    files.publish(
        result,
        selection.shards() == 1
            ? "baseline"
            : "shard-" + selection.shard() + "-of-" + selection.shards());
    return (request.reason() == null ? DiffConsole.of(result) : accept(result))
        .sharing(claims.systems(), summary.unclaimed());
  }

  private void read(Baseline baseline, Examiner examiner, DiffFiles files) throws IOException {
    try (var pipeline = new Pipeline<>(baseline, request.threads(), attendant, examiner::examine)) {
      for (long count = 1; summary.selected() < request.selection().limit(); count++) {
        Examiner.Examined next = pipeline.next();
        if (next == null) {
          complete = true;
          return;
        }
        Row link = next.item().link();
        if (link != null) {
          chain.add(link, next.intact());
        }
        newest = Math.max(newest, next.time());
        if (summary.add(next.item(), next.finding())) {
          files.addChange(((Finding.Compared) next.finding()).json());
        }
        progress.accept(count);
      }
    }
  }

  /** Counts the whole baseline as far as the gate cares, though only a part may have been read. */
  private long size(Opener opener, Filters filters) throws IOException {
    long read = summary.totals().read();
    long enough = Math.max(1, request.gate().minCount());
    if (read >= enough || (complete && !filters.byTime())) {
      return read;
    }
    try (Baseline whole = opener.open(Filters.of(Selection.ALL))) {
      return whole.count(enough);
    }
  }

  private DiffResult result(Baseline baseline, long size, List<String> ofTheDecisions)
      throws IOException {
    DiffResult.Totals totals = summary.totals();
    Gate gate = request.gate();
    var warnings = new ArrayList<>(baseline.warnings());
    warnings.addAll(ofTheDecisions);
    warnings.addAll(acceptances.warnings(request.selection().equals(Selection.ALL)));
    if (baseline.isStore() && !gate.checkChain()) {
      warnings.add("The baseline's hash chain was not checked.");
    }
    List<DiffResult.Group> groups = summary.groups(new Disclosure(request.showValues()));
    return new DiffResult(
        shown(baseline.name()),
        newest == Examiner.NO_TIME ? null : Instant.ofEpochMilli(newest),
        totals,
        groups,
        summary.obstacles(),
        summary.newQuestions(),
        faults(baseline, totals, size),
        warnings,
        advice(groups, totals),
        totals.isWithin(totals.changed(), gate.maxChanged()),
        totals.isWithin(totals.errors(), gate.maxErrors()));
  }

  private List<String> faults(Baseline baseline, DiffResult.Totals totals, long size)
      throws IOException {
    var faults = new ArrayList<String>();
    Chain.Break broken =
        request.gate().checkChain() ? chain.end(complete ? baseline.head() : null) : null;
    if (broken != null) {
      faults.add(
          "the baseline's hash chain is broken: "
              + broken.message()
              + "; to go on regardless, set -Dsolvi.checkChain=false");
    }
    if (totals.selected() == totals.errors()) {
      faults.add(
          totals.selected() == 0
              ? "no decision passes the filters, so nothing was compared"
              : "nothing was compared");
    }
    for (String question : summary.newQuestions()) {
      baseline.ignoredColumns().stream()
          .filter(
              column ->
                  Names.key(column).contains(Names.key(question))
                      || Names.nearest(column, List.of(question)) != null)
          .findFirst()
          .ifPresent(
              column ->
                  faults.add(
                      question
                          + " was not compared, and nothing reads the column "
                          + column
                          + "; rename the column, or list "
                          + question
                          + " in solvi.ignore"));
    }
    if (size < request.gate().minCount()) {
      boolean isSqlite = Feed.formatOf(request.baseline().location()) == Feed.Format.SQLITE;
      faults.add(
          "the baseline has "
              + Text.count(size, "decision")
              + ", and solvi.minCount asks for "
              + Text.number(request.gate().minCount())
              + (isSqlite ? ", so check that it was not copied without its -wal file" : ""));
    }
    return faults;
  }

  private List<String> advice(List<DiffResult.Group> groups, DiffResult.Totals totals) {
    var advice = new ArrayList<String>();
    if (request.against().isEmpty()
        && groups.stream()
            .anyMatch(
                group ->
                    group.reason() == null && group.kind().causes().contains(Decider.UNKNOWN))) {
      advice.add(
          "for the causes, name the build that made the baseline: -Dsolvi.against=<its version, jar or classes folder>");
    }
    if (groups.stream()
        .anyMatch(
            group -> group.reason() == null && group.kind().after().equals(Transition.NOT_ASKED))) {
      advice.add(
          "if a key that the code does not answer is no answer at all, list it in solvi.ignore");
    }
    if (totals.errors() > 0 && request.showValues().isEmpty()) {
      advice.add("for details, which may quote production data: -Dsolvi.showValues=true");
    }
    if (totals.changed() > 0) {
      advice.add("if intended: " + request.acceptCommand() + " -Dsolvi.reason='...'");
    }
    return advice;
  }

  private Outcome accept(DiffResult result) throws IOException {
    Outcome shown = DiffConsole.of(result);
    if (!result.faults().isEmpty()) {
      return new Outcome(
          Outcome.Verdict.BROKEN, "nothing was accepted: " + shown.summary(), shown.lines());
    }
    int entries = acceptances.save();
    String path = layout.onConsole(layout.base().resolve(Acceptances.FILE));
    String done =
        entries == 0
            ? "There is no new change to accept"
            : "Wrote "
                + Text.count(entries, "kind")
                + " of change to "
                + path
                + "; review it and commit it";
    return new Outcome(
        shown.verdict(),
        result.ok() ? done : done + ". Decisions that could not be re-run cannot be accepted",
        shown.lines());
  }

  private String shown(String location) {
    return Feed.isUrl(location) ? location : layout.onConsole(Path.of(location));
  }
}
