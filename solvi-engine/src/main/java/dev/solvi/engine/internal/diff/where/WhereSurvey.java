package dev.solvi.engine.internal.diff.where;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.internal.diff.CodeVocabulary;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Is told of each compared decision, in any order, and then says where groups of them lie. Any
 * thread may make profiles; one adds them and asks.
 */
public final class WhereSurvey implements Closeable {
  private static final int MAX_BYTES_IN_MEMORY = 2 << 20;

  /**
   * The code of a system.
   *
   * @param places the folders and jars of today's build
   * @param earlier those of the earlier build
   * @param entries the classes in which it starts, such as {@code com/acme/Loans}
   * @param packages the folder below which their classes count, such as {@code com/acme/}
   */
  public record Code(
      List<Path> places,
      List<Path> earlier,
      Set<String> entries,
      String packages,
      CodeVocabulary words,
      Set<String> externalFacts) {}

  /**
   * A group to locate.
   *
   * @param mark what its decisions were added with; not negative
   * @param pathMark the same for all the system's decisions that changed at its path
   * @param edits its causes in the words of the reports
   */
  public record Group(String system, long mark, long pathMark, long count, List<String> edits) {
    /** False if it is so small that any condition would reveal more than its cause does. */
    public boolean mayBeLocated() {
      return count >= ValueDisclosure.SMALLEST_CROWD || MovedThreshold.in(edits) != null;
    }
  }

  /** Is shown a profile with a number of decisions that have it. */
  public interface Visitor {
    void accept(DecisionProfile profile, long count) throws IOException;
  }

  private final Map<String, DecisionProfiler> systems = new ConcurrentHashMap<>();
  private final SegmentTies segments = new SegmentTies();
  private final ProfileCounts profiles;

  public WhereSurvey(Path scratch) {
    this(scratch, MAX_BYTES_IN_MEMORY);
  }

  WhereSurvey(Path scratch, int maxBytesInMemory) {
    this.profiles = new ProfileCounts(scratch, maxBytesInMemory);
  }

  /** Returns what conditions can tell of a decision. A system's code is read for its first. */
  public DecisionProfile profile(String system, Supplier<Code> code, Query query) {
    DecisionProfiler profiler = systems.get(system);
    return (profiler == null ? profiler(system, code) : profiler).of(query);
  }

  private synchronized DecisionProfiler profiler(String system, Supplier<Code> source) {
    DecisionProfiler profiler = systems.get(system);
    if (profiler == null) {
      Code code = source.get();
      profiler =
          new DecisionProfiler(
              new CellScale(CodeConstants.in(code), code.words),
              code.externalFacts,
              -1L - systems.size());
      systems.put(system, profiler);
    }
    return profiler;
  }

  /** Returns a decision's profile with its segment in each field of {@code solvi.by}. */
  public DecisionProfile inSegments(DecisionProfile profile, List<String> itsSegments) {
    return segments.place(profile, itsSegments);
  }

  /**
   * Counts decisions, whose profile has the marks of the groups and paths in which they changed.
   */
  public void add(DecisionProfile profile, long count) throws IOException {
    profiles.add(profile, count);
  }

  /** Shows all that has been counted. */
  public void forEach(Visitor visitor) throws IOException {
    profiles.forEach(visitor);
  }

  /** Returns what the numbers in the profiles so far stand for. */
  public ProfileLegend legend() {
    var legends = new HashMap<String, ProfileLegend.OfASystem>();
    systems.forEach((system, profiler) -> legends.put(system, profiler.legend()));
    return new ProfileLegend(legends, segments.legend());
  }

  /** Learns the fields, constants and segments of another JVM's profiles. */
  public ProfileTranslation translationOf(ProfileLegend legend, Function<String, Code> code) {
    var translations = new HashMap<Long, ProfileTranslation.OfASystem>();
    legend
        .systems()
        .forEach(
            (system, foreign) ->
                profiler(system, () -> code.apply(system))
                    .translationOf(foreign)
                    .ifPresent(own -> translations.put(foreign.mark(), own)));
    return new ProfileTranslation(translations, segments.translationOf(legend.segments()));
  }

  /**
   * Returns where the groups lie, without those of which nothing can be said.
   *
   * @param guardSegments whether reports hide a count of a segment
   */
  public Map<Group, Where> locate(List<Group> groups, boolean guardSegments) throws IOException {
    var counts = new SliceCounts();
    var found = new HashMap<Group, Where>();
    do {
      for (Group group : groups) {
        DecisionProfiler system = systems.get(group.system);
        if (system != null && !system.hasTooManyFields() && group.mayBeLocated()) {
          new WhereSearch(system, group, counts, guardSegments)
              .run()
              .ifPresent(where -> found.put(group, where));
        }
      }
    } while (counts.countWanted(profiles));
    return found;
  }

  @Override
  public void close() throws IOException {
    profiles.close();
  }
}
