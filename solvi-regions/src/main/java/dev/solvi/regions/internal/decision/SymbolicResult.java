package dev.solvi.regions.internal.decision;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.Status;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.TermPrinter;
import dev.solvi.regions.internal.term.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a decision gives on one path, in terms of the input. */
public sealed interface SymbolicResult {
  /**
   * A scalar.
   *
   * @param absent the condition on which it is null instead
   */
  record Leaf(Term term, Class<?> type, Term absent) implements SymbolicResult {
    public Leaf(Term term, Class<?> type) {
      this(term, type, Conditions.FALSE);
    }

    @Override
    public String toString() {
      return term.isConstant() && Timeline.includes(type)
          ? ConcolicValue.typed(term.detail(), type).toString()
          : TermPrinter.print(term);
    }
  }

  /** Null, or another value that does not depend on the input. */
  record Constant(JsonNode json) implements SymbolicResult {
    @Override
    public String toString() {
      return JsonWriter.spaced(json);
    }
  }

  /**
   * A record or a bean, or without a class's name a map.
   *
   * @param mark the name that JSON gives its class, or empty where the declared type allows no
   *     other
   */
  record Fields(String variant, String mark, Map<String, SymbolicResult> members)
      implements SymbolicResult {
    Fields(Map<String, SymbolicResult> members) {
      this("", "", members);
    }

    @Override
    public String toString() {
      if (members.keySet().equals(Set.of(ReservedKeys.VALUE))) {
        return variant + "." + members.get(ReservedKeys.VALUE);
      }
      return variant
          + members.entrySet().stream()
              .map(member -> member.getKey() + " = " + member.getValue())
              .collect(joining(", ", variant.isEmpty() ? "{" : "(", variant.isEmpty() ? "}" : ")"));
    }
  }

  /** A list, a set or an array. */
  record Items(List<SymbolicResult> elements) implements SymbolicResult {
    @Override
    public String toString() {
      return elements.toString();
    }
  }

  /** A catalog's answer. */
  record Ruled(SymbolicResult answer, Status status) implements SymbolicResult {
    @Override
    public String toString() {
      return status == Status.ABSTAIN
          ? "abstain"
          : answer + (status == Status.FORCED ? " (forced)" : "");
    }
  }

  /** An exception, by its class's binary name and with its own properties. */
  record Threw(String name, Map<String, SymbolicResult> properties) implements SymbolicResult {
    @Override
    public String toString() {
      String simple = name.replaceFirst(".*[.$]", "");
      return "throws " + (properties.isEmpty() ? simple : new Fields(simple, "", properties));
    }
  }

  /** What a method returned or threw, with what it wrote to its arguments, by place. */
  record Changing(SymbolicResult result, Map<String, Change> changes) implements SymbolicResult {
    @Override
    public String toString() {
      String sets =
          changes.values().stream().map(Change::toString).collect(joining(", ", "sets ", ""));
      return result.equals(new Constant(NullNode.instance)) ? sets : result + "; " + sets;
    }
  }

  /** A result, with the arguments of each write to a collaborator, by the call's name. */
  record Writing(SymbolicResult result, Map<String, List<Items>> writes) implements SymbolicResult {
    /** Returns the writes alone. */
    Fields byCall() {
      var members = new LinkedHashMap<String, SymbolicResult>();
      writes.forEach((name, calls) -> members.put(name, new Items(List.copyOf(calls))));
      return new Fields(members);
    }

    @Override
    public String toString() {
      var calls = new ArrayList<String>();
      writes.forEach(
          (name, all) ->
              all.forEach(
                  call ->
                      calls.add(
                          name
                              + call.elements().stream()
                                  .map(Object::toString)
                                  .collect(joining(", ", "(", ")")))));
      String text = "calls " + String.join(", ", calls);
      return result.equals(new Constant(NullNode.instance)) ? text : result + "; " + text;
    }
  }

  /** A part of what is written that is not looked into. Two with one id are equal. */
  record Unread(String id, String text) implements SymbolicResult {
    @Override
    public String toString() {
      return text;
    }
  }

  /**
   * A write to one place.
   *
   * @param before null if it is not known
   */
  record Change(String name, @Nullable SymbolicResult before, SymbolicResult after) {
    @Override
    public String toString() {
      return (name.isEmpty() ? "the input" : name) + " = " + after;
    }
  }

  /** No result. */
  enum None implements SymbolicResult {
    /** The input's own constructors refuse it. */
    REFUSED,
    /** The user's preconditions rule the input out. */
    EXCLUDED,
    /** The run could not be followed to its end. */
    UNKNOWN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
