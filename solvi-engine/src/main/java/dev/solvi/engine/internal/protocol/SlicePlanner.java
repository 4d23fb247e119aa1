package dev.solvi.engine.internal.protocol;

import dev.solvi.engine.internal.files.BaselineFile;
import dev.solvi.engine.internal.files.BaselineFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Divides a baseline into slices of about the same size, in the baseline's order. */
public final class SlicePlanner {
  /** Each stripe of a file has to go through all of its rows, so more would gain little. */
  private static final int MAX_STRIPES = 16;

  /** Records or files, and into how many stripes they are divided. */
  private record Run(Slice.Range records, Slice.@Nullable ListedFiles files, long stripes) {}

  private SlicePlanner() {}

  /** Puts small files together, and divides large ones into stripes. */
  public static List<Slice> ofFiles(
      BaselineFiles all, ToLongFunction<BaselineFile> bytes, int wanted) {
    List<BaselineFile> files = all.files();
    long[] sizes = files.stream().mapToLong(bytes).toArray();
    long share = Math.max(1, LongStream.of(sizes).sum() / wanted);
    var runs = new ArrayList<Run>();
    for (int start = 0, end; start < sizes.length; start = end) {
      long size = sizes[start];
      for (end = start + 1; end < sizes.length && size + sizes[end] / 2 <= share; end++) {
        size += sizes[end];
      }
      var listed = new BaselineFiles(all.isSingle(), files.subList(start, end), all.markers());
      runs.add(
          new Run(
              Slice.Range.ALL, new Slice.ListedFiles(start, listed), (size + share / 2) / share));
    }
    return numbered(runs, null);
  }

  /**
   * Cuts a store by sequence, more finely where the filters leave something to re-run.
   *
   * @param all its records; null if it has to be read from its start
   * @param inTime those that {@code since} and {@code until} leave to read
   */
  public static List<Slice> ofAStore(
      Slice.@Nullable Range all, Slice.@Nullable Range inTime, int wanted) {
    if (all == null || inTime == null) {
      return numbered(List.of(new Run(Slice.Range.ALL, null, wanted)), null);
    }
    var starts = new TreeSet<>(List.of(all.first()));
    addCuts(all, wanted, starts);
    addCuts(inTime.within(all), wanted, starts);
    var runs = new ArrayList<Run>();
    for (long start : starts) {
      Long next = starts.higher(start);
      var records = new Slice.Range(start, next == null ? all.last() : next - 1);
      runs.add(new Run(records, null, wanted / starts.size()));
    }
    return numbered(runs, inTime);
  }

  private static void addCuts(Slice.Range range, int wanted, Set<Long> starts) {
    long step = ((range.last() - range.first()) / wanted / Slice.BLOCK + 1) * Slice.BLOCK;
    long block = Math.floorDiv(range.first(), Slice.BLOCK) * Slice.BLOCK;
    for (long cut = block + step; cut <= range.last() && cut > block; cut += step) {
      starts.add(cut);
    }
  }

  private static List<Slice> numbered(List<Run> runs, Slice.@Nullable Range inTime) {
    int total = runs.stream().mapToInt(SlicePlanner::stripesOf).sum();
    var slices = new ArrayList<Slice>();
    for (Run run : runs) {
      for (int stripe = 1; stripe <= stripesOf(run); stripe++) {
        var own = new Slice.Stripe(stripe, stripesOf(run));
        slices.add(new Slice(slices.size() + 1, total, run.records, inTime, run.files, own));
      }
    }
    return slices;
  }

  private static int stripesOf(Run run) {
    return (int) Math.max(1, Math.min(run.stripes, MAX_STRIPES));
  }
}
