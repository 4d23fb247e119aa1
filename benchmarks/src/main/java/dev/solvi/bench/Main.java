package dev.solvi.bench;

import dev.solvi.bench.ask.AskComparison;
import dev.solvi.bench.cases.CasesComparison;
import dev.solvi.bench.cases.ExplainComparison;
import dev.solvi.bench.causes.CauseLinesComparison;
import dev.solvi.bench.corpus.CorpusComparison;
import dev.solvi.bench.diff.AllChangedComparison;
import dev.solvi.bench.diff.DiffComparison;
import dev.solvi.bench.diff.GrowthComparison;
import dev.solvi.bench.diff.OptionCostComparison;
import dev.solvi.bench.diff.ShardComparison;
import dev.solvi.bench.dmn.DmnComparison;
import dev.solvi.bench.explain.ExplainTestsComparison;
import dev.solvi.bench.fuzz.FuzzComparison;
import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.mutate.LargeMutateComparison;
import dev.solvi.bench.mutate.MutateComparison;
import dev.solvi.bench.record.BackgroundComparison;
import dev.solvi.bench.record.RecordComparison;
import dev.solvi.bench.regions.MendedDefectsComparison;
import dev.solvi.bench.regions.RegionsComparison;
import dev.solvi.bench.service.ServiceComparison;
import dev.solvi.bench.tables.WorkbookComparison;
import java.util.ArrayList;
import java.util.List;

/** Runs the named benchmarks, or all. Exits with 1 if a target is missed, and 2 on bad usage. */
public final class Main {
  private static final List<Comparison> ALL =
      List.of(
          new CasesComparison(),
          new AskComparison(),
          new DiffComparison(),
          new AllChangedComparison(),
          new ShardComparison(),
          new GrowthComparison(),
          OptionCostComparison.ofCauses(),
          OptionCostComparison.ofSegments(),
          new CauseLinesComparison(),
          new DmnComparison(),
          new RecordComparison(),
          new BackgroundComparison(),
          new ServiceComparison(),
          new FuzzComparison(),
          new ExplainComparison(),
          new ExplainTestsComparison(),
          new MutateComparison(),
          new LargeMutateComparison(),
          new CorpusComparison(),
          new WorkbookComparison(),
          new RegionsComparison(),
          new MendedDefectsComparison());

  private Main() {}

  public static void main(String[] arguments) throws Exception {
    Options options;
    List<Comparison> chosen;
    try {
      options = Options.parse(arguments);
      chosen = options.names().isEmpty() ? ALL : options.names().stream().map(Main::named).toList();
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage());
      System.exit(2);
      return;
    }
    System.out.printf(
        "Java %s, %s %s, %d cores%n",
        Runtime.version(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors());
    var rows = new ArrayList<Row>();
    for (Comparison comparison : chosen) {
      rows.addAll(comparison.run(options));
    }
    System.out.print("\n" + Row.table(rows));
    System.exit(rows.stream().anyMatch(Row::missed) ? 1 : 0);
  }

  private static Comparison named(String name) {
    for (Comparison comparison : ALL) {
      if (comparison.name().equals(name)) {
        return comparison;
      }
    }
    throw new IllegalArgumentException(
        "no benchmark is named "
            + name
            + "; known: "
            + ALL.stream().map(Comparison::name).toList());
  }
}
