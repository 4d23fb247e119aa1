package dev.solvi.regions.internal.decision;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Status;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.TermPrinter;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a decision gives on one path, in terms of the input. */
public sealed interface SymbolicResult {
  /** A scalar. */
  record Leaf(Term term, Class<?> type) implements SymbolicResult {
    @Override
    public String toString() {
      return TermPrinter.print(term);
    }
  }

  /** Null, or another value that does not depend on the input. */
  record Constant(JsonNode json) implements SymbolicResult {
    @Override
    public String toString() {
      return JsonWriter.spaced(json);
    }
  }

  /** A record or a bean, or without a class's name a map. */
  record Fields(String variant, Map<String, SymbolicResult> members) implements SymbolicResult {
    @Override
    public String toString() {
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

  /** An exception, by its class's binary name. */
  record Threw(String name) implements SymbolicResult {
    @Override
    public String toString() {
      return "throws " + name.replaceFirst(".*[.$]", "");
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
