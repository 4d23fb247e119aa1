package dev.solvi.engine.internal.coverage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.rules.RuleTrace;
import dev.solvi.engine.internal.rules.TableRule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Has the rules of decision tables stand in a run's coverage as the branches of code do. */
public final class RuleProbes {
  /** A rule's line has this site, and its branch the next. */
  private final Map<TableRule, Integer> siteByRule = new HashMap<>();

  private final Map<ProbeSite, TableRule> ruleBySite = new HashMap<>();
  private final ProbeSites sites;

  public RuleProbes(ProbeSites sites) {
    this.sites = sites;
  }

  /** Reports a decision that has just been made to the thread's monitor. */
  public void report(RuleTrace trace) {
    CoverageMonitor monitor = CoverageMonitor.active();
    if (monitor == null) {
      return;
    }
    List<TableRule> all = trace.all();
    if (!all.isEmpty()) {
      if (!siteByRule.containsKey(all.get(0)) || !siteByRule.containsKey(all.get(all.size() - 1))) {
        add(all);
      }
      monitor.cover(sites.get(requireNonNull(siteByRule.get(all.get(0)))).entry());
    }
    for (TableRule rule : trace.matched()) {
      if (!siteByRule.containsKey(rule)) {
        add(all);
      }
      int line = requireNonNull(siteByRule.get(rule));
      monitor.cover(line + 1);
      monitor.pass(line);
    }
    int site = 0;
    for (RuleTrace.Compared compared :
        monitor.keepsOperands() ? trace.comparisons() : List.<RuleTrace.Compared>of()) {
      // No site of the code has a negative id.
      monitor.compared(
          --site,
          requireNonNullElse(compared.value(), ProbedOperands.UNKNOWN),
          compared.constants());
    }
  }

  private void add(List<TableRule> rules) {
    String file = rules.get(0).file();
    int entry = sites.next();
    sites.add(new ProbeSite(ProbeSite.Kind.ENTRY, file, 1, file, entry));
    for (TableRule rule : rules) {
      siteByRule.computeIfAbsent(
          rule,
          unused -> {
            int line = add(ProbeSite.Kind.LINE, rule, entry);
            add(ProbeSite.Kind.BRANCH, rule, entry);
            return line;
          });
    }
  }

  private int add(ProbeSite.Kind kind, TableRule rule, int entry) {
    var site = new ProbeSite(kind, rule.file(), rule.line(), rule.place(), entry);
    ruleBySite.put(site, rule);
    return sites.add(site);
  }

  /** Returns the rule that a site stands for, if it is none of the code's. */
  public Optional<TableRule> at(ProbeSite site) {
    return Optional.ofNullable(ruleBySite.get(site));
  }
}
