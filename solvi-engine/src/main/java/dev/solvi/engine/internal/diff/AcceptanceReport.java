package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.source.DecisionPlace;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells which entries of the accept file did not hold in a diff, and what to do about each. */
final class AcceptanceReport implements ChangeListener {
  private static final String FILE = AcceptFile.NAME;

  /** Stands in a warning for all the entries that it is about. */
  private static final String ENTRIES = "\0";

  private final Acceptances acceptances;
  private final Commands commands;
  private final Set<Acceptance.Key> matched = new HashSet<>();
  private final Set<Acceptance.Key> refused = new HashSet<>();

  AcceptanceReport(Acceptances acceptances, Commands commands) {
    this.acceptances = acceptances;
    this.commands = commands;
  }

  @Override
  public void changed(DecisionPlace place, DecisionFinding.Difference decision) {
    for (DecisionFinding.Change change : decision.changes()) {
      Acceptances.Judged entry = acceptances.entryFor(change.key());
      if (entry != null) {
        (change.reason() == null ? refused : matched).add(entry.entry().key());
      }
    }
  }

  /** Returns the entries' objections to the diff that was heard. */
  AcceptanceObjections objections(boolean sawEverything) {
    var warnings = new ArrayList<String>();
    var lost = new ArrayList<String>();
    var alike = new LinkedHashMap<String, List<String>>();
    long lostCount = 0;
    addUnbound(warnings);
    for (String system : acceptances.distrusted()) {
      warnings.add(
          "%s has the approved code, libraries and settings, and yet other answers. Something else that it reads has changed, such as a file or a variable."
              .formatted(system));
    }
    for (Acceptances.Judged each : acceptances.all()) {
      Acceptance entry = each.entry();
      long fewer = entry.count() - each.count();
      if (each.standing() == Acceptances.Standing.OTHER_ANSWERS && fewer > 0) {
        lostCount += fewer;
        lost.add(Text.number(fewer) + " of " + Text.number(entry.count()) + " for " + entry.key());
      } else {
        warningOf(each, sawEverything)
            .map(warning -> alike.computeIfAbsent(warning, unused -> new ArrayList<>()))
            .ifPresent(keys -> keys.add(entry.key().toString()));
      }
    }
    alike.forEach((warning, keys) -> warnings.add(warning.replace(ENTRIES, Names.list(keys))));
    for (String system : acceptances.file().systems()) {
      if (sawEverything && !acceptances.concerns(system)) {
        warnings.add(
            "%s has entries for %s, of which the baseline has no decision; delete them unless another baseline needs them"
                .formatted(FILE, system));
      }
    }
    return new AcceptanceObjections(
        warnings,
        lostCount,
        "decisions no longer get the answer that %s approves: %s; restore it, or approve that with %s"
            .formatted(FILE, Names.list(lost), commands.goal("accept")));
  }

  private void addUnbound(List<String> warnings) {
    long count =
        acceptances.file().unbound().stream()
            .filter(entry -> acceptances.concerns(entry.key().system()))
            .count();
    if (count > 0) {
      warnings.add(
          "%s has entries of version 1, which cover nothing. To bind those that still match, with their reasons: %s"
              .formatted(FILE, commands.again("accept")));
    }
  }

  private Optional<String> warningOf(Acceptances.Judged each, boolean sawEverything) {
    Acceptance.Key key = each.entry().key();
    String accept = commands.goal("accept");
    String other = LogicDigest.difference(each.logic(), each.entry().binding().logic());
    String whatToDo =
        " Review them and accept again, or run %s with this baseline on the approved commit and take its file."
            .formatted(accept);
    String stale = "%s has a stale entry, which %s drops: %s.".formatted(FILE, accept, ENTRIES);
    boolean wasRefused = refused.contains(key);
    return Optional.ofNullable(
        switch (each.standing()) {
          case NOT_CONCERNED -> null;
          case SAME_LOGIC ->
              sawEverything && !matched.contains(key) ? stale + " No change matches it." : null;
          case SAME_ANSWERS ->
              wasRefused
                  ? "%s approves %s for %s, and has not seen the changes in newer decisions.%s"
                      .formatted(FILE, ENTRIES, other, whatToDo)
                  : null;
          case OTHER_ANSWERS ->
              "%s approves other answers, in %s, for %s. Until they are the same again, it covers none."
                  .formatted(FILE, Text.count(each.entry().count(), "decision"), ENTRIES);
          case STALE ->
              "%s It was for %s and another baseline%s"
                  .formatted(
                      stale, other, wasRefused ? ", so these changes are open." + whatToDo : ".");
        });
  }
}
