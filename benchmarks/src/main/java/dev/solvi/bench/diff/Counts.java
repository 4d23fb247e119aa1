package dev.solvi.bench.diff;

/** What a diff found, under the names that {@code diff.json} uses. */
record Counts(long same, long changed) {
  Counts plus(Counts more) {
    return new Counts(same + more.same, changed + more.changed);
  }
}
