package dev.solvi.spark.internal;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.BaselineFile;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SlicePlanner;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Divides a baseline where the driver runs. */
record BaselineDivider(StepFork fork, Configuration hadoop) {
  /** A task has a copy of its files, so the slices of a folder on Hadoop get no larger. */
  private static final long USUAL_BYTES = 1L << 30;

  /**
   * Returns about so many slices.
   *
   * @param orMore whether a large baseline is to have more
   */
  List<PlannedSlice> divide(int slices, boolean orMore) throws IOException {
    String baseline = fork.bundle().job().diff().baseline().location();
    return SourceSpec.isOnHadoop(baseline)
        ? onHadoop(baseline, slices, orMore)
        : inAFork(baseline, slices);
  }

  private List<PlannedSlice> onHadoop(String baseline, int slices, boolean orMore)
      throws IOException {
    HadoopFiles.Listing listing = HadoopFiles.list(baseline, hadoop);
    long bytes =
        listing.files().files().stream().mapToLong(file -> listing.stampOf(file).size()).sum();
    int wanted = orMore ? (int) Math.max(slices, bytes / USUAL_BYTES) : slices;
    return SlicePlanner.ofFiles(listing.files(), file -> listing.stampOf(file).size(), wanted)
        .stream()
        .map(
            slice ->
                new PlannedSlice(
                    slice,
                    requireNonNull(slice.files()).listed().files().stream()
                        .map(listing::stampOf)
                        .toList()))
        .toList();
  }

  private List<PlannedSlice> inAFork(String baseline, int slices) throws IOException {
    Path output = fork.scratch().path().resolve("plan");
    fork.run(new SplitDiff.Plan(slices, output), output);
    var planned = new ArrayList<PlannedSlice>();
    for (Slice slice : Wire.read(output, SplitDiff.Slices.class).all()) {
      planned.add(new PlannedSlice(slice, stampsOf(slice, baseline)));
    }
    return planned;
  }

  private static List<FileStamp> stampsOf(Slice slice, String baseline) throws IOException {
    Slice.ListedFiles listed = slice.files();
    if (listed == null) {
      return SourceSpec.isUrl(baseline) ? List.of() : List.of(FileStamp.of(Path.of(baseline)));
    }
    var stamps = new ArrayList<FileStamp>();
    for (BaselineFile file : listed.listed().files()) {
      stamps.add(FileStamp.of(file.path()));
    }
    return stamps;
  }
}
