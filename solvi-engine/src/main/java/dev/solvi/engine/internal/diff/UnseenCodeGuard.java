package dev.solvi.engine.internal.diff;

import dev.solvi.Response;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.calls.CodeDigests;
import dev.solvi.internal.calls.UnseenCode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Refuses to re-run a decision for which production ran code that a build does not, once that code
 * is edited. The user vouches for one version of it, so the next edit is refused again.
 * Thread-safe.
 */
final class UnseenCodeGuard {
  /** Starts an entry of {@code solvi.defaults} that vouches for a class. */
  static final String PREFIX = "code:";

  private static final String GONE = "gone";

  private final Function<String, Optional<UnseenCode>> search;
  private final InputDefaults defaults;
  private final Map<String, Map<String, String>> today = new ConcurrentHashMap<>();

  UnseenCodeGuard(Function<String, Optional<UnseenCode>> search, InputDefaults defaults) {
    this.search = search;
    this.defaults = defaults;
  }

  /**
   * Returns the entries that a decision rests on.
   *
   * @throws RowException with those that it lacks
   */
  List<String> check(Response record) {
    List<UnseenCode> unseen = UnseenCode.allOf(record);
    return unseen.isEmpty() ? List.of() : check(unseen);
  }

  private List<String> check(List<UnseenCode> unseen) {
    var used = new TreeSet<String>();
    var edited = new TreeSet<String>();
    var lacking = new TreeSet<String>();
    for (UnseenCode then : unseen) {
      Map<String, String> now =
          today.computeIfAbsent(
              then.scope(), scope -> search.apply(scope).map(UnseenCode::digests).orElse(Map.of()));
      var names = new TreeSet<>(now.keySet());
      names.addAll(then.digests().keySet());
      for (String name : names) {
        String digest = now.getOrDefault(name, GONE);
        if (digest.equals(then.digests().get(name)) && !digest.equals(CodeDigests.UNKNOWN)) {
          continue;
        }
        if (defaults.has(PREFIX + name, digest)) {
          used.add(PREFIX + name);
        } else {
          edited.add(name);
          lacking.add(PREFIX + name + "=" + digest);
        }
      }
    }
    if (!lacking.isEmpty()) {
      throw RowException.unanswered(
          ("the code of %s has changed since the recording, and a build does not run it; if you"
                  + " have checked that edit, vouch for it with solvi.defaults=%s")
              .formatted(String.join(", ", edited), String.join(",", lacking)));
    }
    return List.copyOf(used);
  }
}
