package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.PathDifference;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the kinds of change that lie within the limits of entries of version 1. Thread-safe. */
final class UnboundAcceptanceTally {
  private static final String ANY_KEY = "(key)";

  private record Extent(long count, BigDecimal shift) {
    Extent plus(Extent other) {
      return new Extent(count + other.count, shift.add(other.shift));
    }
  }

  private final Map<Acceptance.Key, UnboundAcceptance> entries = new HashMap<>();
  private final Map<Acceptance.Key, Extent> extents = new HashMap<>();

  /** For each kind of change, the keys that its changes need entries for. */
  private final Map<Acceptance.Key, Set<Acceptance.Key>> needed = new HashMap<>();

  UnboundAcceptanceTally(List<UnboundAcceptance> unbound) {
    unbound.forEach(entry -> entries.merge(entry.key(), entry, UnboundAcceptance::plus));
  }

  /** Counts the changes of one decision. */
  synchronized void add(ChangeNames plain) {
    if (entries.isEmpty()) {
      return;
    }
    var counted = new HashSet<Acceptance.Key>();
    for (Mismatch change : plain.rerun().mismatches()) {
      Acceptance.Key whole = addAsAWhole(change, plain);
      for (PathDifference at :
          PathDifference.between(change.question(), change.expected(), change.actual())) {
        var own = Acceptance.Key.of(plain, at);
        needed.computeIfAbsent(own, unused -> new HashSet<>()).add(whole == null ? own : whole);
        if (whole == null) {
          extend(own, counted.add(own) ? 1 : 0, at, plain.transition(at));
        }
      }
    }
  }

  /**
   * An entry may be for an answer as a whole. It may spell out a question or an earlier text that
   * no longer stands in the code, and have {@code (key)} for any key of a map.
   */
  private Acceptance.@Nullable Key addAsAWhole(Mismatch change, ChangeNames plain) {
    DiffSubject subject = plain.rerun().subject();
    var at =
        new PathDifference(ValuePath.of(change.question()), change.expected(), change.actual());
    Transition moved = plain.wholeTransition(at);
    for (String question : spellingsOf(change.question(), subject.schema())) {
      for (String before : spellingsOf(change, moved)) {
        var key = new Acceptance.Key(subject.name(), question, before, moved.after());
        if (entries.containsKey(key)) {
          extend(key, 1, at, moved);
          return key;
        }
      }
    }
    return null;
  }

  private void extend(Acceptance.Key key, long count, PathDifference at, Transition moved) {
    extents.merge(key, new Extent(count, ChangeDescriber.shiftOf(at, moved).abs()), Extent::plus);
  }

  /** Returns the entries that all changes of a kind have kept to; none if any change has not. */
  synchronized List<UnboundAcceptance> matching(Acceptance.Key kind) {
    var found = new ArrayList<UnboundAcceptance>();
    for (Acceptance.Key key : needed.getOrDefault(kind, Set.of())) {
      UnboundAcceptance entry = entries.get(key);
      Extent extent = requireNonNull(extents.get(key));
      if (entry == null
          || extent.count > entry.maxCount()
          || extent.shift.compareTo(entry.maxShift()) > 0) {
        return List.of();
      }
      found.add(entry);
    }
    return found;
  }

  private static List<String> spellingsOf(String question, SubjectSchema schema) {
    boolean ofAMap =
        schema.answersWithAMap()
            && !schema.questions().containsKey(question)
            && !schema.literals().contains(question)
            && !List.of(MethodAnswers.THROWS, ValueMatcher.VARIANT).contains(question);
    return ofAMap ? List.of(question, ANY_KEY) : List.of(question);
  }

  private static List<String> spellingsOf(Mismatch change, Transition moved) {
    if (change.question().equals(ValueMatcher.VARIANT)) {
      return List.of(moved.before(), Transition.TEXT);
    }
    return moved.before().equals(Transition.TEXT)
        ? List.of(Transition.TEXT, change.expectedValue().asText())
        : List.of(moved.before());
  }
}
