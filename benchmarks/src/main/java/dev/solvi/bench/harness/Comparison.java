package dev.solvi.bench.harness;

import java.util.List;

/** One benchmark: solvi and a peer doing the same job, timed in the same run. */
public interface Comparison {
  /** Returns the name that selects it on the command line. */
  String name();

  /** Measures both sides, and throws if either did not do the whole job. */
  List<Row> run(Options options) throws Exception;
}
