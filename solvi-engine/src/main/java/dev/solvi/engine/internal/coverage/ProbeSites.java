package dev.solvi.engine.internal.coverage;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gives each probe of one copy of the project an id. Ids depend on the order of class loading, so
 * they are never stored.
 */
public final class ProbeSites {
  /** A switch's keys, sorted, with the site of each one's branch. */
  @SuppressWarnings("ArrayRecordComponent") // searched on every switch, and never compared
  record SwitchSites(int[] keys, int[] branches, int otherwise, List<?> labels) {
    int branchFor(int key) {
      int found = Arrays.binarySearch(keys, key);
      return found < 0 ? otherwise : branches[found];
    }
  }

  private final List<ProbeSite> all = new ArrayList<>();
  private final Map<Integer, SwitchSites> tables = new ConcurrentHashMap<>();

  private final Set<String> tooLarge = ConcurrentHashMap.newKeySet();

  ProbeSites() {}

  synchronized int add(ProbeSite site) {
    all.add(site);
    return all.size() - 1;
  }

  synchronized int next() {
    return all.size();
  }

  public synchronized ProbeSite get(int id) {
    return all.get(id);
  }

  void tooLarge(String className) {
    tooLarge.add(className);
  }

  /** Returns the classes that are too large for all probes, whose branches are not recorded. */
  public List<String> tooLarge() {
    return tooLarge.stream().sorted().toList();
  }

  void put(int id, SwitchSites switchAt) {
    tables.put(id, switchAt);
  }

  SwitchSites switchAt(int id) {
    return requireNonNull(tables.get(id));
  }

  /** Returns all branches, taken or not, of the methods that were entered. */
  public synchronized BitSet branchesOfEnteredMethods(BitSet reached) {
    var branches = new BitSet();
    for (int id = 0; id < all.size(); id++) {
      branches.set(
          id, all.get(id).kind() == ProbeSite.Kind.BRANCH && reached.get(all.get(id).entry()));
    }
    return branches;
  }
}
