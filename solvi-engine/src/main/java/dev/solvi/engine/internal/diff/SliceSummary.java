package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.reads.SliceReads;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.source.BaselineKind;
import dev.solvi.engine.internal.source.BaselineMarks;
import dev.solvi.engine.internal.source.BaselineReading;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a merge needs of a slice, apart from its changed decisions and its profiles.
 *
 * @param slice without its files, whose paths may hold data
 * @param marks null if no other slice reads its files
 * @param systems those whose subjects have been loaded
 * @param crashes how many decisions have ended a JVM
 * @param profiled whether each compared decision has a profile
 * @param firstChanged the number of its first changed decision, or the greatest long
 */
record SliceSummary(
    TallyOrigin origin,
    SliceReads reads,
    Slice slice,
    BaselineKind kind,
    DiffTally.Unchanged tally,
    long size,
    BaselineReading reading,
    PassRemarks remarks,
    @Nullable BaselineMarks marks,
    List<String> systems,
    List<UnmatchedName> unmatched,
    ApprovalScope approvals,
    ApprovedDecisions.Sums approved,
    int crashes,
    boolean profiled,
    long firstChanged) {}
