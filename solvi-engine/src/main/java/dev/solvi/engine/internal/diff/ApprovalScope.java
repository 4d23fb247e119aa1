package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.internal.json.ValuePath;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * What a baseline, or a slice of it, says about an accept file before anything is re-run.
 *
 * @param names for each system of the file that has a decision here, its name today
 * @param logic by today's names, the digest of the logic that answers for them
 * @param baselines the digests of the decisions up to each number that an entry has seen
 */
record ApprovalScope(
    Map<String, String> names, Map<String, String> logic, Map<Long, BaselineDigest> baselines) {
  static final ApprovalScope NONE = new ApprovalScope(Map.of(), Map.of(), Map.of());

  /** Reads the baseline. A slice must expect that another has the systems which it lacks. */
  static ApprovalScope of(DiffSetup setup, AcceptFile file, LogicDigest digest, boolean ofASlice)
      throws IOException {
    var names = new HashMap<String, String>();
    var logic = new HashMap<String, String>();
    for (Map.Entry<String, DiffSubject> found :
        setup.rescan().subjectsOf(file.systems()).entrySet()) {
      DiffSubject subject = found.getValue();
      names.put(found.getKey(), subject.name());
      logic.put(subject.name(), digest.of(subject.name(), subject.spec()));
    }
    var baselines = new HashMap<Long, BaselineDigest>();
    for (Acceptance entry : file.entries().values()) {
      long through = entry.binding().through();
      if ((ofASlice || names.containsKey(entry.key().system()))
          && !isIgnored(setup, entry.key())
          && !baselines.containsKey(through)) {
        baselines.put(through, BaselineDigest.of(setup, through));
      }
    }
    return new ApprovalScope(names, logic, baselines);
  }

  static boolean isIgnored(DiffSetup setup, Acceptance.Key entry) {
    return IgnoredPaths.of(setup.request().limits().ignored())
        .covers(ValuePath.parse(entry.question()));
  }

  /** Logic that was not the same on all machines is none that anybody has approved. */
  ApprovalScope plus(ApprovalScope other) {
    return new ApprovalScope(
        Merged.map(names, other.names, (one, same) -> one),
        Merged.map(logic, other.logic, (one, another) -> one.equals(another) ? one : "various"),
        Merged.map(baselines, other.baselines, BaselineDigest::plus));
  }

  /** Returns the file with the names that its systems have today. */
  AcceptFile renamed(AcceptFile written) {
    return written.renamed(system -> names.getOrDefault(system, system));
  }
}
