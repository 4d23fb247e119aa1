package dev.solvi.engine.internal.diff;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.diff.impact.ImpactReport;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.source.BaselineKind;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.store.ChainVerifier;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Judges a finished pass: what is accepted, what is tolerated, and what fails it. */
final class DiffGate {
  private final DiffSetup setup;
  private final Request.Diff request;
  private final DiffPass pass;
  private final DiffTally tally;
  private final Commands commands;
  private final DiffAdvice advice;

  private DiffGate(DiffSetup setup, DiffPass pass) {
    this.setup = setup;
    this.request = setup.request();
    this.pass = pass;
    this.commands = setup.context().commands();
    this.tally = pass.tally();
    this.advice = new DiffAdvice(request, commands, tally);
  }

  /**
   * Returns the verdict.
   *
   * @param acceptFile gives its objections, if told whether the whole baseline was compared
   */
  static DiffResult judge(
      DiffSetup setup,
      DiffPass pass,
      DiffFigures figures,
      List<UnmatchedName> unmatched,
      Function<Boolean, AcceptanceObjections> acceptFile)
      throws IOException {
    return new DiffGate(setup, pass).result(figures, unmatched, acceptFile);
  }

  private DiffResult result(
      DiffFigures figures,
      List<UnmatchedName> unmatched,
      Function<Boolean, AcceptanceObjections> acceptFile)
      throws IOException {
    DiffResult.Totals totals = figures.totals();
    DiffLimits limits = request.limits();
    boolean errorsTolerated = totals.isWithin(totals.errors(), limits.maxErrors());
    List<String> faults = faults(totals);
    AcceptanceObjections objections =
        acceptFile.apply(
            errorsTolerated
                && totals.selected() > totals.errors()
                && request.selection().equals(DiffSelection.ALL));
    List<String> warnings = warnings(objections);
    if (objections.lost() > 0) {
      boolean tolerated =
          totals.isWithin(totals.changed() + objections.lost(), limits.maxChanged());
      (tolerated ? warnings : faults).add(objections.ofTheLost());
    }
    // A name that nothing here has may be meant for the code of another module.
    List<String> misnamed = pass.leftToOthers(request.onlyModule()).isEmpty() ? faults : warnings;
    // Without a subject, there is no code for a collaborator's name to match.
    misnamed.addAll(
        0,
        unmatched.stream()
            .filter(name -> !setup.loaded().isEmpty() || !BoundaryNames.isOne(name))
            .map(UnmatchedName::message)
            .toList());
    if (!tally.notCompared.isEmpty()) {
      faults.add(lackingParts());
    }
    if (!tally.unstable.isEmpty()) {
      faults.add(instability(figures.unstable()));
    }
    ImpactReport impact = figures.impact();
    faults.addAll(impact.faults());
    misnamed.addAll(impact.unmatched());
    warnings.addAll(impact.warnings());
    return new DiffResult(
        setup.shown(setup.baselineName()),
        tally.newest == DecisionChecker.NO_TIME ? null : Instant.ofEpochMilli(tally.newest),
        totals,
        figures.groups(),
        obstacles(),
        List.copyOf(tally.newQuestions),
        unstablePaths(),
        List.copyOf(tally.notCompared.keySet()),
        new DiffResult.Defaults(tally.onDefaults, List.copyOf(tally.defaults)),
        new DiffResult.Reading(
            pass.reading().otherLines().count(),
            Stream.concat(pass.reading().notes().stream(), pass.remarks().notes().stream())
                .toList()),
        faults,
        warnings,
        advice.about(figures.groups(), totals),
        totals.isWithin(totals.changed(), limits.maxChanged()),
        errorsTolerated,
        request.showValues(),
        catalogs(),
        impact);
  }

  private List<String> unstablePaths() {
    return tally.unstable.stream().map(DecisionFinding.Unstable::path).distinct().sorted().toList();
  }

  /** Stands for all the groups of the unstable paths, which say nothing about an edit. */
  private String instability(List<DiffResult.Group> groups) {
    List<String> paths = unstablePaths();
    List<String> steps =
        groups.stream()
            .flatMap(group -> group.kind().causes().stream())
            .filter(cause -> cause.why() == ChangeCause.Why.UNSTABLE)
            .map(ChangeCause::name)
            .distinct()
            .toList();

    return Names.list(paths)
        + (paths.size() == 1 ? " is" : " are")
        + " unstable: two runs of the same code differ"
        + (steps.isEmpty() ? "" : ", from the step " + Names.list(steps))
        + "; make the code repeatable, or set "
        + ignoring(paths);
  }

  private String lackingParts() {
    List<String> parts =
        tally.notCompared.entrySet().stream()
            .map(part -> part.getKey() + " (" + Text.count(part.getValue(), "decision") + ")")
            .toList();
    return "not compared, as the baseline lacks it: "
        + Names.list(parts)
        + "; record a new baseline, "
        + (request.against().isEmpty()
            ? "take it from the earlier build with " + advice.against()
            : "name a build in solvi.against that gives the recorded answers")
        + ", or set "
        + ignoring(tally.notCompared.keySet());
  }

  /** Returns the setting that ignores these paths too. */
  private String ignoring(Collection<String> paths) {
    String ignore =
        Stream.concat(request.limits().ignored().stream(), paths.stream()).collect(joining(","));
    return commands.set("ignore=" + (ignore.matches("[\\w.,@-]*") ? ignore : "'" + ignore + "'"));
  }

  private List<DiffResult.Obstacle> obstacles() {
    var obstacles = new ArrayList<>(tally.obstacles.map(DiffResult.Obstacle::of));
    if (request.onlyModule()) {
      obstacles.addAll(
          tally.unclaimed.map((system, group) -> DiffResult.Obstacle.of(noCodeFor(system), group)));
    }
    obstacles.sort(comparingLong(obstacle -> -obstacle.count()));
    return obstacles;
  }

  private String noCodeFor(String system) {
    return "no code is known for the system "
        + system
        + (system.contains("#")
            ? "; add "
                + commands.set("method=" + system)
                + ", or after a rename give the new method and "
                + commands.set("renamed=" + system + "=" + newMethod())
            : "; name the code with "
                + commands.set("method")
                + " or "
                + commands.set("task")
                + ", and if it goes by another name add "
                + commands.set("name=" + system));
  }

  private String newMethod() {
    SubjectName configured = request.target().subject();
    return configured == null ? "NEW" : configured.reference().replaceAll("\\s|\\(.*", "");
  }

  private List<DiffResult.Catalog> catalogs() {
    return setup.loaded().stream()
        .flatMap(
            subject ->
                subject
                    .code()
                    .capability(Steps.class)
                    .map(steps -> new DiffResult.Catalog(subject.name(), steps.steps()))
                    .stream())
        .toList();
  }

  private List<String> warnings(AcceptanceObjections objections) {
    var warnings = new ArrayList<>(pass.reading().warnings());
    warnings.addAll(pass.remarks().warnings());
    warnings.addAll(tally.unanswered.warnings());
    warnings.addAll(objections.warnings());
    if (setup.kind().hasAChain() && !request.limits().checkChain()) {
      warnings.add("The baseline's hash chain was not checked.");
    }
    return warnings;
  }

  /** Whether this shard has none of the selected decisions, while another has some. */
  private boolean isAnIdleShard(DiffResult.Totals totals) {
    return totals.selected() == 0
        && request.selection().shards() > 1
        && request.selection().limit() > 0
        && setup.rescan().anyPassesTheFilters();
  }

  private List<String> faults(DiffResult.Totals totals) {
    var faults = new ArrayList<String>();
    ChainVerifier.Break broken = pass.brokenChain();
    if (broken != null && request.limits().checkChain()) {
      faults.add(
          "the baseline's hash chain is broken: "
              + broken.message()
              + "; to go on regardless, set "
              + commands.set("checkChain=false"));
    }
    if (totals.selected() == totals.errors() && !isAnIdleShard(totals)) {
      faults.add(
          totals.selected() == 0
              ? "no decision passes the filters, so nothing was compared"
                  + (request.selection().equals(DiffSelection.ALL)
                      ? "; evaluation traffic is left out without " + commands.set("tag='*'")
                      : "")
              : "nothing was compared");
    }
    for (String question : tally.newQuestions) {
      pass.reading().ignoredColumns().stream()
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
    if (pass.size() < request.limits().minCount()) {
      faults.add(
          "the baseline has "
              + Text.count(pass.size(), "decision")
              + ", and solvi.minCount asks for "
              + Text.number(request.limits().minCount())
              + (setup.kind() == BaselineKind.SQLITE_STORE
                  ? ", so check that it was not copied without its -wal file"
                  : ""));
    }
    return faults;
  }
}
