package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.library.SymbolicMap;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A map of any size in which the code only looks keys up. It has an entry for each key that a run
 * has asked for; of several whose keys come out equal, the first counts.
 */
final class LookedUpMapInput implements SymbolicInput {
  private record Entry(Term key, Variable present, SymbolicInput value) {}

  private final SymbolicInputDomain domain;
  private final SymbolicInputLocation place;
  private final Class<?> keyType;
  private final Function<SymbolicInputLocation, SymbolicInput> valueAt;
  private final List<Entry> entries = new ArrayList<>();

  LookedUpMapInput(
      SymbolicInputDomain domain,
      SymbolicInputLocation place,
      Class<?> keyType,
      Function<SymbolicInputLocation, SymbolicInput> valueAt) {
    this.domain = domain;
    this.place = place;
    this.keyType = keyType;
    this.valueAt = valueAt;
    domain.describe(place, "any map");
  }

  /** Returns the entries, with those for keys that only another build has asked for. */
  private List<Entry> entries() {
    List<Term> keys = domain.maps().keysAt(place);
    while (entries.size() < keys.size()) {
      Term key = keys.get(entries.size());
      String constant = key.isConstant() ? key.detail().toString() : null;
      SymbolicInputLocation value = place.value(entries.size(), key.toString(), constant);
      String name = place.displayName() + ".containsKey(" + key + ")";
      boolean seed = constant != null && !value.samples().isEmpty();
      entries.add(
          new Entry(key, domain.flag(value.id() + " present", name, seed), valueAt.apply(value)));
    }
    return entries;
  }

  @Override
  public ConcolicValue build(SymbolicMachine machine) {
    var values = new HashMap<Entry, ConcolicValue>();
    var content =
        new SymbolicMap.Content() {
          @Override
          public Optional<ConcolicValue> find(ConcolicValue key) {
            if (key.type() != keyType) {
              return Optional.empty();
            }
            Entry entry = entryFor(key.term(), machine);
            if (entry.value().mayBeRefused(machine)) {
              throw needsAllEntries(); // each is built, or refused, before the decision begins
            }
            return machine.decide(Terms.of(entry.present()))
                ? Optional.of(values.computeIfAbsent(entry, it -> it.value().build(machine)))
                : Optional.empty();
          }

          @Override
          public List<Map.Entry<ConcolicValue, ConcolicValue>> entries() {
            throw needsAllEntries();
          }
        };
    return ConcolicValue.lazy(() -> ConcolicValue.of(new SymbolicMap(machine, content)));
  }

  private Entry entryFor(Term key, SymbolicMachine machine) {
    List<Term> keys = domain.maps().keysAt(place);
    if (!keys.contains(key) && machine.recorder().isFollowed(key)) {
      keys.add(key);
    }
    return entries().stream()
        .filter(entry -> machine.decide(Conditions.equal(key, entry.key())))
        .findFirst()
        .orElseThrow(
            () -> new InterpreterAbort("a key of " + place.displayName() + " is not followed"));
  }

  private InterpreterAbort needsAllEntries() {
    domain.maps().noteTraversal(place);
    return new InterpreterAbort("the code goes through " + place.displayName());
  }

  /** Returns the entry that counts for each key. */
  private Map<Object, Entry> byKey(Assignment input) {
    var first = new LinkedHashMap<Object, Entry>();
    for (Entry entry : entries()) {
      try {
        first.putIfAbsent(input.valueOf(entry.key()), entry);
      } catch (RuntimeException undefined) {
        // The code throws before it has this key.
      }
    }
    return first;
  }

  private Map<Object, SymbolicInput> present(Assignment input) {
    var present = new LinkedHashMap<Object, SymbolicInput>();
    byKey(input)
        .forEach(
            (key, entry) -> {
              if ((Boolean) input.get(entry.present())) {
                present.put(key, entry.value());
              }
            });
    return present;
  }

  @Override
  public JsonNode json(Assignment input) {
    ObjectNode object = Json.object();
    present(input).forEach((key, value) -> object.set(key.toString(), value.json(input)));
    return object;
  }

  @Override
  public String source(Assignment input, JavaLiterals literals) {
    var parts = new ArrayList<String>();
    present(input)
        .forEach(
            (key, value) -> {
              parts.add(literals.scalar(ConcolicValue.typed(key, keyType)));
              parts.add(value.source(input, literals));
            });
    return literals.map(parts);
  }

  @Override
  public boolean read(JsonNode map, Map<Variable, Object> values) {
    for (Map.Entry<Object, Entry> each : byKey(Assignment.seeds().with(values)).entrySet()) {
      JsonNode value = map.get(each.getKey().toString());
      values.put(each.getValue().present(), value != null);
      if (value != null && !each.getValue().value().read(value, values)) {
        return false;
      }
    }
    return map.isObject();
  }
}
