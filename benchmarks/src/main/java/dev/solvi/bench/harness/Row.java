package dev.solvi.bench.harness;

import java.util.List;

/** One line of the results. The ratio is that of the medians. */
public record Row(String job, Samples solvi, Samples peer, Target target) {
  public boolean missed() {
    return !target.isMet(solvi.median(), peer.median());
  }

  /** Returns a Markdown table, as {@code docs/performance.md} has it. */
  public static String table(List<Row> rows) {
    var table =
        new StringBuilder("| Job | solvi | Peer | Ratio | Target |\n|---|---|---|---|---|\n");
    for (Row row : rows) {
      table.append(
          "| %s | %s | %s | %s | %s: %s |\n"
              .formatted(
                  row.job,
                  row.solvi,
                  row.peer,
                  row.target.ratio(row.solvi.median(), row.peer.median()),
                  row.target,
                  row.missed() ? "**missed**" : "met"));
    }
    return table.toString();
  }
}
