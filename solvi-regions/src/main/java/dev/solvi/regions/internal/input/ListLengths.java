package dev.solvi.regions.internal.input;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.DomainHint;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How many items the lists of a domain have. Where the user gave no limit, solvi chooses one, and
 * that is a gap once a run depends on it.
 */
public final class ListLengths {
  private static final int FIRST_TRIED = 3;
  private static final int MOST_TRIED = 50;

  /** Longer lists are tried only if they promise no more paths than this. */
  private static final int MAX_PATHS = 1_000;

  /** Up to so many paths for each length, the code does not branch on the items. */
  private static final int LINEAR_PATHS = 4;

  private final @Nullable Integer written;
  private final int tried;
  private final Map<String, AnalysisGap> capped = new HashMap<>();
  private final Set<AnalysisGap> met = new LinkedHashSet<>();
  private final NavigableSet<Long> constants = new TreeSet<>();

  /** Takes {@code solvi.maxItems}, if the user wrote it. */
  ListLengths(@Nullable Integer written) {
    this(written, written == null ? FIRST_TRIED : written);
  }

  private ListLengths(@Nullable Integer written, int tried) {
    this.written = written;
    this.tried = tried;
  }

  /** Returns the same limits, with no lists yet. */
  ListLengths afresh() {
    return new ListLengths(written, tried);
  }

  /** Returns the most items of a list whose range has no upper end. */
  int limitAt(SymbolicInputLocation place, int least) {
    int most = Math.max(least, tried);
    if (written == null) {
      String why =
          "more than %s items are not tried; to accept that, set solvi.maxItems=%1$s or solvi.ranges=%ssize=..%1$s"
              .formatted(most, place.keys().stream().map(key -> key + ".").collect(joining()));
      String name = place.displayName().replaceAll("\\[\\d+]", "[i]");
      capped.put(place.id(), new AnalysisGap(name, why));
    }
    return most;
  }

  /** Whether the limit of the list at a place is solvi's own. */
  public boolean isCapped(String place) {
    return capped.containsKey(place);
  }

  void note(DomainHint hint) {
    if (hint instanceof DomainHint.Items wanted && isCapped(wanted.place())) {
      met.add(requireNonNull(capped.get(wanted.place())));
    } else if (hint instanceof DomainHint.Count count) {
      constants.add(count.value());
    }
  }

  /** Returns a gap for each list on whose limit a run has depended. */
  public List<AnalysisGap> gaps() {
    return List.copyOf(met);
  }

  /**
   * Returns limits that reach past the code's next constant, unless no limit was met or the search
   * would grow too much.
   *
   * @param paths how many there are under these limits
   */
  Optional<ListLengths> longer(int paths) {
    Long constant = constants.ceiling((long) tried);
    if (met.isEmpty() || constant == null || constant >= MOST_TRIED) {
      return Optional.empty();
    }
    int next = constant.intValue() + 1;
    boolean affordable =
        paths <= LINEAR_PATHS * (tried + 1) || Math.pow(paths, (double) next / tried) <= MAX_PATHS;
    return affordable ? Optional.of(new ListLengths(null, next)) : Optional.empty();
  }
}
