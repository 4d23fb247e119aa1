package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.calls.GivenAnswers;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The places in a domain for what collaborators answer. Two builds share them. */
public final class CollaboratorAnswers {
  /** How the id of each such place starts. */
  public static final String ID_PREFIX = "@given.";

  private static final int MAX_ARGUMENT_TEXT = 60;

  /** By call, as {@code bureau.score}, and then by whatever tells its answers apart. */
  private final Map<String, Map<Object, SymbolicInputLocation>> places = new HashMap<>();

  private final Set<String> names = new HashSet<>();

  // What runs have hinted at, which a wider domain starts with.
  private final Set<String> namedWithArguments = new HashSet<>();
  private final Map<String, Set<String>> exceptions = new HashMap<>();
  private final Set<String> insideATry = new HashSet<>();
  private final Set<String> givingAnother = new HashSet<>();
  private boolean tooNarrow;

  CollaboratorAnswers() {}

  void startWithTheHintsOf(CollaboratorAnswers narrower) {
    namedWithArguments.addAll(narrower.namedWithArguments);
    insideATry.addAll(narrower.insideATry);
    givingAnother.addAll(narrower.givingAnother);
    narrower.exceptions.forEach((call, types) -> exceptions.put(call, new LinkedHashSet<>(types)));
  }

  boolean isTooNarrow() {
    return tooNarrow;
  }

  /**
   * Returns the place of one answer. It is named by the call alone, unless that is made with
   * several arguments.
   *
   * @param key is equal for calls that get the same answer
   * @param arguments as they are printed; empty if they do not tell answers apart
   */
  public SymbolicInputLocation placeOf(
      String call, Object key, String arguments, List<Query> cases) {
    Map<Object, SymbolicInputLocation> known =
        places.computeIfAbsent(call, unused -> new LinkedHashMap<>());
    SymbolicInputLocation place = known.get(key);
    if (place == null) {
      if (!known.isEmpty() && !arguments.isEmpty()) {
        tooNarrow |= namedWithArguments.add(call);
      }
      String id = ID_PREFIX + Names.key(call) + "[" + known.size() + "]";
      place =
          new SymbolicInputLocation(
              id,
              unique(nameOf(call, arguments)),
              List.of(call.split("\\.")),
              samplesOf(call, cases));
      known.put(key, place);
    }
    return place;
  }

  /**
   * A read.
   *
   * @param occasion is equal for reads whose answers may be
   * @param arguments as they are printed
   * @param unusual whether it is on a path for an untested null or the like
   */
  public record Read(Object occasion, String arguments, boolean unusual) {}

  /**
   * Returns the place of a read's answer. An unusual read borrows a place, so that it adds no input
   * to the printed domain.
   *
   * @param taken the places of the reads with other arguments, in this run or beside it
   */
  public SymbolicInputLocation placeOfARead(
      String call, Read read, List<SymbolicInputLocation> taken, List<Query> cases) {
    if (read.unusual()) {
      for (Map.Entry<Object, SymbolicInputLocation> known :
          places.getOrDefault(call, Map.of()).entrySet()) {
        if (known.getKey() instanceof List<?> key
            && key.get(0).equals(read.occasion())
            && !taken.contains(known.getValue())) {
          return known.getValue();
        }
      }
    }
    for (int use = 0; ; use++) {
      SymbolicInputLocation place =
          placeOf(call, List.of(read.occasion(), read.arguments(), use), read.arguments(), cases);
      if (!taken.contains(place)) {
        return place;
      }
    }
  }

  private String nameOf(String call, String arguments) {
    if (!namedWithArguments.contains(call)) {
      return call;
    }
    return call + "(" + (arguments.length() > MAX_ARGUMENT_TEXT ? "..." : arguments) + ")";
  }

  private String unique(String name) {
    String free = name;
    for (int use = 2; !names.add(free); use++) {
      free = name + "#" + use;
    }
    return free;
  }

  private static List<JsonNode> samplesOf(String call, List<Query> cases) {
    var samples = new ArrayList<JsonNode>();
    for (Query query : cases) {
      for (Map.Entry<String, JsonNode> given : Json.members(query.given())) {
        JsonNode answer = given.getValue();
        if (GivenKey.parse(given.getKey()).call().equals(call)) {
          (answer.has(GivenAnswers.IN_TURN) ? answer.get(GivenAnswers.IN_TURN) : List.of(answer))
              .forEach(samples::add);
        }
      }
    }
    samples.removeIf(answer -> GivenAnswers.exceptionIn(answer) != null);
    return samples;
  }

  /** Whether any run, this one included, makes a call inside a {@code try}. */
  public boolean isEverInsideATry(String call, boolean here) {
    tooNarrow |= here && insideATry.add(call);
    return insideATry.contains(call);
  }

  /** Whether a save may give another object than it was given, in any run. */
  public boolean everGivesAnother(String call, boolean here) {
    tooNarrow |= here && givingAnother.add(call);
    return givingAnother.contains(call);
  }

  /** Returns the classes of what a call throws in this domain: all that any run would catch. */
  public List<String> exceptionsOf(String call, List<String> caughtHere) {
    Set<String> known = exceptions.computeIfAbsent(call, unused -> new LinkedHashSet<>());
    tooNarrow |= known.addAll(caughtHere);
    return List.copyOf(known);
  }
}
