package dev.solvi.regions.internal.pairs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Two versions of a generated decision. With an even number the second is a true refactoring of the
 * first, and with an odd number a mutation of it.
 *
 * @param witness values of inputs at which the mutation is meant to show
 */
record Pair(
    int number, String before, String after, List<Input> inputs, Map<String, Object> witness) {

  static final String IMPORTS =
      "package com.acme;\nimport java.math.*; import java.time.*; import java.util.*;\n";

  /** The types that all generated decisions share, by name. */
  static final Map<String, String> SHARED =
      Map.of(
          "Tier", "public enum Tier { BASIC, SILVER, GOLD }",
          "Line", "public record Line(int units, BigDecimal cost) {}",
          "Offer", "public record Offer(int points, BigDecimal fee) {}",
          "Bureau", "public interface Bureau { int score(String code); }",
          "Ledger", "public interface Ledger { void post(int points); }");

  /** Returns the pair with this number, which is also its seed. */
  static Pair numbered(int number) {
    var random = new Random(new Random(number).nextLong() ^ number);
    Snippet body = new Statements(random).body();
    var before = new Version(number);
    var after = new Version(number);
    Map<String, Object> witness = Map.of();

    List<Snippet> editable = body.withAllParts().filter(it -> !it.mutations.isEmpty()).toList();
    // Half of the mutations hide beside a refactoring.
    int refactorings = number % 2 == 0 ? 1 + random.nextInt(2) : random.nextInt(2);
    for (int i = 0; i < refactorings; i++) {
      after.refactor(pick(random, editable), random);
    }
    if (number % 2 != 0) {
      Snippet mutated = pick(random, editable);
      Snippet.Mutation mutation = pick(random, mutated.mutations);
      after.texts.put(mutated, mutation.text());
      witness = mutation.witness();
    }

    List<Input> inputs = Input.usedBy(before.write(body) + after.write(body));
    return new Pair(
        number, before.source(body, inputs), after.source(body, inputs), inputs, witness);
  }

  boolean isRefactoring() {
    return number % 2 == 0;
  }

  String className() {
    return "Desk" + number;
  }

  @Override
  public String toString() {
    return "pair " + number + "\n" + before + "-- became --\n" + after;
  }

  private static <T> T pick(Random random, List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  /** The edits of one version, and its source. */
  private static final class Version {
    private final int number;
    private final Map<Snippet, String> texts = new HashMap<>();
    private final List<Snippet> moved = new ArrayList<>();
    private final List<String> helpers = new ArrayList<>();

    Version(int number) {
      this.number = number;
    }

    /** Rewrites the snippet, extracts it into the helper class, or inlines it from there. */
    void refactor(Snippet snippet, Random random) {
      if (snippet.type != null && random.nextInt(3) == 0) {
        moved.add(snippet);
      } else {
        texts.put(snippet, pick(random, snippet.refactorings));
      }
    }

    String source(Snippet body, List<Input> inputs) {
      helpers.clear();
      String code = write(body);
      String source =
          """
          public class Desk# {
            private final Bureau bureau; private final Ledger ledger;
            public Desk#(Bureau bureau, Ledger ledger) { this.bureau = bureau; this.ledger = ledger; }
            public Offer decide(%s) {
              %s
            }
          }
          """
              .formatted(declare(inputs), code);
      String rules = helpers.isEmpty() ? "" : "class Rules# {\n" + String.join("", helpers) + "}\n";
      return (source + rules).replace("#", String.valueOf(number));
    }

    String write(Snippet snippet) {
      String code = texts.getOrDefault(snippet, snippet.text);
      for (int i = 0; i < snippet.parts.size(); i++) {
        code = code.replace("$" + i, write(snippet.parts.get(i)));
      }
      return snippet.isInHelper == moved.contains(snippet) ? code : helperFor(snippet.type, code);
    }

    private String helperFor(String type, String expression) {
      String name = "rule" + helpers.size();
      List<Input> inputs = Input.usedBy(expression);
      String parameters = declare(inputs);
      String arguments = inputs.stream().map(Input::key).collect(joining(", "));
      if (expression.contains("bureau")) {
        String comma = inputs.isEmpty() ? "" : ", ";
        parameters += comma + "Bureau bureau";
        arguments += comma + "bureau";
      }
      helpers.add(
          "  static %s %s(%s) { return %s; }\n".formatted(type, name, parameters, expression));
      return "Rules#." + name + "(" + arguments + ")";
    }

    private static String declare(List<Input> inputs) {
      return inputs.stream().map(input -> input.type + " " + input.key()).collect(joining(", "));
    }
  }
}
